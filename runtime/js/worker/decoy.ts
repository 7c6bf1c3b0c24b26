// An object that stands in for another, and tells whenever anything looks at it.
const TRAPS = Reflect.ownKeys(Reflect).filter((key) => typeof key === 'string') as (keyof ProxyHandler<object>)[];

export function decoyOf<Value extends object>(value: Value, onUse: () => void): Value {
  const forward = (trap: keyof ProxyHandler<object>, args: unknown[]): unknown => {
    onUse();
    // Built-in getters and methods work only on the real thing.
    const result = Reflect.apply(Reflect[trap], undefined, trap === 'get' || trap === 'set' ? args.slice(0, -1) : args);
    return trap === 'get' && typeof result === 'function' && args[1] !== 'constructor' ? result.bind(value) : result;
  };
  return new Proxy(value, Object.fromEntries(TRAPS.map((trap) => [trap, (...args: unknown[]) => forward(trap, args)])));
}
