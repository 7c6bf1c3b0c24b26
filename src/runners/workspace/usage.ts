// What the packages of a workspace use of each other, whether or not their manifests say so. It errs towards more.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles } from '../../config/project-files.ts';
import { type Member, memberAt, type Workspace } from '../../config/workspace.ts';
import { declaredIn } from './graph.ts';
import { outputsOf } from './outputs.ts';

export interface Usage {
  /** The other members that it declares, names or has a path to. */
  uses: Member[];
  /** Whether it could get at any other member, through an alias or a path that cannot be followed. */
  isOpen: boolean;
  testsOwnOutput: boolean;
}

const READ = /\.([cm]?[jt]sx?|jsonc?|vue|svelte|html|ya?ml|sh)$|(^|\/)\.\w+rc$/;
const TEST = /test|spec|e2e/i;
/** Anything that could be a package's name or a path. */
const WORD = /[\w@.][\w@./-]*/g;
const ALIASES = /\b(alias|paths|baseUrl|moduleNameMapper|modulePaths|moduleDirectories|NODE_PATH)\b/;
const JOINED_PARENTS = /\.\.\/?['"`]\s*,\s*['"`]\.\./;

export async function readUsage(workspace: Workspace): Promise<Map<Member, Usage>> {
  const { root, members } = workspace;
  const declared = declaredIn(workspace);
  const byName = new Map(members.map((member) => [member.manifest.name, member]));
  const usages = new Map(
    members.map((each) => [each, { uses: [...declared(each)], isOpen: false, testsOwnOutput: false }]),
  );
  const outputs = new Map(members.map((member) => [member, outputsOf(member).map((file) => file.split('/')[0])]));

  function note(member: Member, file: string, text: string): void {
    const usage = usages.get(member)!;
    const isTest = TEST.test(path.relative(member.folder, file));
    usage.isOpen ||= JOINED_PARENTS.test(text);
    for (const word of new Set(text.match(WORD))) {
      const target = /^\.\.(\/|$)/.test(word) ? path.resolve(path.dirname(file), word) : undefined;
      const name = word.split('/', word.startsWith('@') ? 2 : 1).join('/');
      const isSpecifier = (): boolean => ['"', "'", '`'].some((mark) => text.includes(mark + word));
      const used = target ? memberAt(workspace, target) : byName.has(name) && isSpecifier() && byName.get(name);
      if (used && used !== member && !usage.uses.includes(used)) usage.uses.push(used);
      if (target && !used) usage.isOpen ||= !/\.json$|node_modules/.test(word);
      if (!isTest) continue;
      const namesOutput = word.split('/').some((part) => outputs.get(member)!.includes(part));
      usage.testsOwnOutput ||= namesOutput || (used === member && (!target || target === member.folder));
    }
  }

  let hasSharedAliases = false;
  for (const name of (await listFiles(root)).filter((each) => READ.test(each) && !/lock\b|^\.(pnp|yarn)/.test(each))) {
    const file = path.join(root, name);
    const member = memberAt(workspace, file);
    if ((!member && name.includes('/')) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const text = fs.readFileSync(file, 'utf8');
    if (member) note(member, file, text);
    else hasSharedAliases ||= ALIASES.test(text);
  }
  for (const [member, usage] of usages) {
    usage.isOpen ||= hasSharedAliases;
    const testScripts = Object.entries(member.manifest.scripts ?? {}).filter(([name]) => TEST.test(name));
    note(member, path.join(member.folder, 'test'), testScripts.map(([, script]) => script).join(' '));
  }
  return usages;
}
