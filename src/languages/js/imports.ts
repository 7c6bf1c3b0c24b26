// Works out which imports an edit makes TypeScript drop, and whether anything could come of that.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import type { ImportDeclaration, Node, Program } from 'oxc-parser';
import { UserError } from '../../errors.ts';
import { holds } from '../../mutants/edits.ts';
import type { Mutant } from '../../mutants/mutant.ts';
import { mentions, type Name, namesDeclaredIn, variablesIn } from './names.ts';
import { dottedName, isFunction, isTypeScriptOnly, walk } from './nodes.ts';
import { isTypeScript, parse } from './parse.ts';
import type { Script } from './scripts.ts';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
const PURE_BUILT_INS = /^(?:Symbol(?:\.for)?|(?:Weak)?(?:Map|Set)|RegExp)$/;
const PURE_MARK = /[@#]__PURE__\s*\*\/\s*$/;

/** What loading a module does. */
interface Module {
  /** Whether it only defines things. */
  isInert: boolean;
  /** The modules that it loads: files by absolute path, and the rest by specifier. */
  loads: string[];
}

/** Gives, for each script of the project at `root`, a test of whether a mutant may take a side effect away. */
export function importGuard(root: string): (script: Script) => (mutant: Mutant) => boolean {
  const modules = new Map<string, Module>();
  const moduleOf = (id: string): Module => modules.get(id) ?? modules.set(id, readModule(id, root)).get(id)!;
  const loadedWith = (ids: readonly string[], importer: string): Set<string> => {
    const loaded = new Set(ids);
    for (const id of loaded) if (id !== importer) for (const next of moduleOf(id).loads) loaded.add(next);
    return loaded;
  };

  return ({ file, extension, program }) => {
    if (!isTypeScript(extension)) return () => false;
    const importer = path.join(root, file);
    const uses = importUses(program);
    const declared = namesDeclaredIn(program);
    // A name that is declared again may mean something else wherever it is left.
    const isDropped = (names: readonly Name[], mutant: Mutant): boolean => {
      const isGone = (use: Name): boolean => holds(mutant, use) && !mentions(mutant.replacement, use.name);
      return names.some(isGone) && names.every((use) => isGone(use) || declared.has(use.name));
    };
    return (mutant) => {
      const dropped = [...uses].filter(([, names]) => isDropped(names, mutant)).map(([node]) => node);
      if (dropped.length === 0) return false;
      const loaded = (without: readonly Node[]): Set<string> =>
        loadedWith(loadsOf(program, importer, uses, without), importer);
      const kept = loaded(dropped);
      return [...loaded([])].some((id) => id !== importer && !kept.has(id) && !moduleOf(id).isInert);
    };
  };
}

function importUses(program: Program): Map<ImportDeclaration, Name[]> {
  const variables = variablesIn(program);
  const uses = new Map<ImportDeclaration, Name[]>();
  for (const node of program.body) {
    if (node.type !== 'ImportDeclaration' || node.importKind === 'type' || node.specifiers.length === 0) continue;
    const values = node.specifiers.filter((each) => !('importKind' in each) || each.importKind !== 'type');
    const names = new Set(values.map(({ local }) => local.name));
    uses.set(
      node,
      variables.filter(({ name }) => names.has(name)),
    );
  }
  return uses;
}

function loadsOf(
  program: Program,
  file: string,
  uses: ReadonlyMap<Node, Name[]>,
  without: readonly Node[] = [],
): string[] {
  return program.body.flatMap((node) => {
    if (!('source' in node) || !node.source || without.includes(node) || uses.get(node)?.length === 0) return [];
    return (node.type === 'ImportDeclaration' ? node.importKind : node.exportKind) === 'type'
      ? []
      : [resolve(node.source.value, file)];
  });
}

function resolve(specifier: string, importer: string): string {
  if (!specifier.startsWith('.')) return specifier;
  const target = path.resolve(path.dirname(importer), specifier);
  const stems = [target.replace(/\.[cm]?[jt]sx?$/, ''), path.join(target, 'index')];
  const candidates = stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
  return candidates.find((candidate) => fs.existsSync(candidate)) ?? target;
}

function readModule(id: string, root: string): Module {
  if (!path.isAbsolute(id)) return { isInert: isBuiltin(id) || disclaimsSideEffects(id, root), loads: [] };
  const unknown = { isInert: id.endsWith('.json'), loads: [] };
  if (!EXTENSIONS.includes(path.extname(id)) || !fs.existsSync(id)) return unknown;
  try {
    const text = fs.readFileSync(id, 'utf8');
    const { program } = parse({ file: id, text });
    const uses = isTypeScript(id) ? importUses(program) : new Map();
    return { isInert: onlyDefines(program, text), loads: loadsOf(program, id, uses) };
  } catch (error) {
    if (error instanceof UserError) return unknown;
    throw error;
  }
}

function disclaimsSideEffects(specifier: string, root: string): boolean {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const manifest = path.join(root, 'node_modules', name, 'package.json');
  return fs.existsSync(manifest) && /"sideEffects"\s*:\s*false\b/.test(fs.readFileSync(manifest, 'utf8'));
}

/** A call counts as an act, unless it is marked as pure for bundlers. */
function onlyDefines(program: Program, text: string): boolean {
  let acts = false;
  walk(program, (node) => {
    if (isFunction(node) || isTypeScriptOnly(node)) return false;
    if (node.type === 'CallExpression' || node.type === 'NewExpression') {
      const isMarked = PURE_MARK.test(text.slice(Math.max(0, node.start - 40), node.start));
      acts ||= !isMarked && !PURE_BUILT_INS.test(dottedName(node.callee) ?? '');
    } else if (node.type === 'UnaryExpression') acts ||= node.operator === 'delete';
    else
      acts ||= /^(?:(?:Assignment|Update|Await|Import|TaggedTemplate)Expression|Decorator|ThrowStatement)$/.test(
        node.type,
      );
    return (
      !acts && !(node.type === 'PropertyDefinition' && !node.static && !node.computed && node.decorators.length === 0)
    );
  });
  return !acts;
}
