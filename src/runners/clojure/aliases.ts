// Reads the aliases of a `deps.edn`.
import { type Item, pairsOf, stringsIn, valueAt } from '../../edn/items.ts';
import { wordsOf } from '../../edn/words.ts';
import { formsOf } from './suite.ts';

export const DEPS = 'deps.edn';

export interface Alias {
  /** With its colon. */
  name: string;
  content: Item;
  /** As arguments of `clojure.main`: its main options, or else a call of its function. */
  args: string[];
  /** Whether it runs with `-X`. */
  isFunction: boolean;
  paths: string[];
  javaOptions: string[];
}

export function aliasesOf(root: string): Alias[] {
  const entries = pairsOf(valueAt(formsOf(root, DEPS)[0], ':aliases')?.items ?? []);
  return entries.map(([{ text: name }, content]) => {
    const main = stringsIn(valueAt(content, ':main-opts'));
    const [fn, data] = [':exec-fn', ':exec-args'].map((key) => valueAt(content, key));
    const owner = fn?.text.includes('/') ? '' : `${valueAt(content, ':ns-default')?.text}/`;
    const call = fn && `(do ((requiring-resolve '${owner}${fn.text}) '${data ? wordsOf(data) : '{}'}) (System/exit 0))`;
    return {
      name,
      content,
      args: main.length > 0 || !call ? main : ['-e', call],
      isFunction: main.length === 0 && call !== undefined,
      paths: [':extra-paths', ':replace-paths', ':paths'].flatMap((key) => stringsIn(valueAt(content, key))),
      javaOptions: stringsIn(valueAt(content, ':jvm-opts')),
    };
  });
}

/** Of several aliases, the last that has any gives the arguments. */
export function argsOf(aliases: readonly Alias[]): string[] {
  return aliases.findLast(({ args }) => args.length > 0)?.args ?? [];
}

export function runs({ args }: Alias, runner: string): boolean {
  return args.some((arg) => arg.includes(runner));
}
