// The worker's time: real time, plus whatever was skipped while the tests had nothing to do but wait.

export const realNow = performance.now.bind(performance);

/** Only ever grows, for the clocks that must not go back. */
let skipped = 0;
/** How much of that the calendar has since given back. */
let forgiven = 0;
const readings = new Uint8Array(1);

/** Every clock takes its lead from here. The write makes a reading a side effect, which `standstill.ts` relies on. */
function lead(): number {
  readings[0]!++;
  return skipped;
}

export function now(): number {
  return realNow() + lead();
}

export function skip(ms: number): void {
  skipped += ms;
}

/** Sets `Date` to the real time again, so that it does not drift away over many trials. */
export function resetCalendar(): void {
  forgiven = skipped;
}

/** Makes the `Date` of one realm follow this clock. */
export function shiftDate(realm: { Date: DateConstructor }): void {
  const RealDate = realm.Date;
  const realDateNow = RealDate.now;
  const dateNow = (): number => realDateNow() + Math.ceil(lead() - forgiven);
  RealDate.now = Object.defineProperty(dateNow, 'name', { value: 'now' });
  realm.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(dateNow()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [dateNow()], newTarget),
  });
}

/** Makes every clock of this process follow this one. */
export function shiftClocks(): void {
  shiftDate(globalThis);
  Object.getPrototypeOf(performance).now = now;

  const { uptime } = process;
  const realNanoseconds = process.hrtime.bigint;
  const bigint = (): bigint => realNanoseconds() + BigInt(Math.ceil(lead() * 1e6));
  const hrtime = ([seconds, nanoseconds]: [number, number] = [0, 0]): [number, number] => {
    const elapsed = bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
    return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
  };
  process.hrtime = Object.assign(hrtime, { bigint });
  process.uptime = () => uptime() + lead() / 1000;
}
