// Chooses the platform whose branches of reader conditionals a file is mutated for.
import fs from 'node:fs';
import path from 'node:path';
import { type Features, JVM } from '../../edn/items.ts';

/** A portable file is read for the JVM, unless the project runs nowhere but on Babashka or on JavaScript. */
export function featuresOf(file: string, root: string | undefined): Features {
  const has = (...names: string[]): boolean =>
    root !== undefined && names.some((name) => fs.existsSync(path.join(root, name)));
  const script = has('nbb.edn') ? [':org.babashka/nbb', ':cljs'] : [':cljs'];
  if (file.endsWith('.cljs')) return script;
  if (has('deps.edn', 'project.clj')) return JVM;
  if (file.endsWith('.cljc') && has('nbb.edn', 'shadow-cljs.edn', 'package.json') && !has('bb.edn')) return script;
  return has('bb.edn') ? [':bb', ':clj'] : JVM;
}
