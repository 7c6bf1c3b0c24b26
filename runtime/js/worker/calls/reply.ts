// Makes the calls that `allele suggest` asks for, and says what came of each.
import timers from 'node:timers';
import { types } from 'node:util';
import type { Call, Reply, Value } from '../../../../src/engine/calls.ts';
import { realNow } from '../clock.ts';
import { endSpan, hangReason, meterCall, watchValues } from '../meter.ts';
import { seal, takeBreach } from '../resources.ts';
import { type Callable, offers, ownerOf } from './entries.ts';
import { realm } from './listen.ts';
import { build, describe } from './values.ts';

const MOST_MS = 1500;
/** On the worker's clock, which jumps when nothing else is left to wait for. */
const PATIENCE_MS = 2000;
const UNANSWERED = Symbol('unanswered');

export async function replyTo(calls: readonly Call[], isOriginal: boolean): Promise<Reply[]> {
  const replies: Reply[] = [];
  const until = realNow() + MOST_MS;
  seal();
  for (const call of calls) {
    if (realNow() > until) break;
    meterCall();
    watchValues(isOriginal);
    let reply = attempt(call);
    if (reply instanceof Promise) reply = await reply;
    const isSpoilt = [takeBreach(), hangReason() !== undefined].includes(true);
    const { trace, recorded } = endSpan(isOriginal);
    replies.push(isSpoilt ? {} : { ...reply, ...recorded, trace });
  }
  return replies;
}

function attempt(call: Call): Reply | Promise<Reply> {
  let result: unknown;
  let args: unknown[] | undefined;
  try {
    args = call.items.map(evaluate);
    result = invoke(call.entry, args);
  } catch (error) {
    return args || error === UNANSWERED ? thrown(error) : { error: { type: '', message: '' } };
  }
  if (!types.isPromise(result)) return given(result);
  let timer: NodeJS.Timeout;
  const late = new Promise((resolve) => (timer = timers.setTimeout(resolve, PATIENCE_MS, UNANSWERED)));
  return Promise.race([result, late])
    .then(given, thrown)
    .then((reply) => ({ ...reply, isLate: true }))
    .finally(() => timers.clearTimeout(timer));
}

function given(result: unknown): Reply {
  if (result === UNANSWERED) return {};
  const value = describe(result);
  if (value !== undefined) return { value };
  return { value: { kind: 'opaque', type: typeof result === 'object' ? ownerOf(result!) : typeof result } };
}

function thrown(error: unknown): Reply {
  if (!types.isNativeError(error) || typeof error.message !== 'string') return {};
  return { error: { type: String(error.name), message: error.message } };
}

/** Only the last call is awaited, so a promise from any other is given up. */
function evaluate(value: Value): unknown {
  if (value === null || typeof value !== 'object') return value;
  const items = 'items' in value ? value.items.map(evaluate) : [];
  if (value.kind !== 'call') return build(value, items, realm);
  const result = settled(invoke(value.entry, items));
  for (const step of value.steps ?? []) settled(invoke(step.entry, [result, ...step.items.map(evaluate)]));
  return result;
}

function settled(result: unknown): unknown {
  if (!types.isPromise(result)) return result;
  result.catch(() => {});
  throw UNANSWERED;
}

function invoke(id: string, args: unknown[]): unknown {
  const offer = offers.get(id);
  if (offer?.entry.kind === 'constructor') return Reflect.construct(offer.target, args);
  if (offer) return Reflect.apply(offer.target, offer.holder, args);
  const [, mark, name] = /([.:])([\w$]+)$/.exec(id) ?? [];
  const [self, ...rest] = args as [Record<string, unknown>, ...unknown[]];
  if (!name || Object(self) !== self || !(name in self)) throw UNANSWERED;
  return mark === ':' ? self[name] : (self[name] as Callable)(...rest);
}
