// Reads mutation-testing-report-schema: Allele, the three Strykers, Infection, Mull, and any other tool that writes it.
import type { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { isRecord } from '../../../is-record.ts';
import { isId } from '../../../mutants/identity.ts';
import { frameworkNamed, frameworks, type FrameworkKey } from '../frameworks.ts';
import type { ReadReport } from '../loaded.ts';
import { hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { tidy, withoutFolder } from '../sources.ts';
import { dialects, plainDialect } from './schema-dialects.ts';
import { fileShape, rootShape, testFileShape } from './schema-shapes.ts';

/** The tools whose reports may not name them, but whose files give them away. */
const UNSIGNED: FrameworkKey[] = ['stryker-js', 'stryker-net', 'stryker4s', 'infection', 'mull'];

export const schema: Reader = {
  recognise({ json }) {
    if (!isRecord(json) || !isRecord(json['files'])) return undefined;
    if (!('schemaVersion' in json) && !hasKeys(Object.values(json['files'])[0], 'mutants')) return undefined;
    const name = isRecord(json['framework']) && json['framework']['name'];
    if (typeof name === 'string') return /^stryker$/i.test(name) ? 'stryker-js' : (frameworkNamed(name) ?? 'generic');
    const extension = Object.keys(json['files'])[0]?.split('.').at(-1)?.toLowerCase() ?? '';
    return UNSIGNED.find((key) => frameworks[key].extensions?.includes(extension)) ?? 'generic';
  },

  read({ json }, { framework, sources }) {
    const { files, testFiles, schemaVersion, ...about } = shaped(rootShape, json);
    if (!/^[12](\.|$)/.test(schemaVersion))
      throw new UserError(`Its schemaVersion is ${schemaVersion}, and Allele reads versions 1 and 2.`);

    const findings = Object.entries(files).flatMap(([path, content]): Finding[] => {
      const { source: text, mutants, sourceState, ...fields } = shaped(fileShape, content, 'files', path);
      // What Allele wrote has its ids, and has been through all this before.
      const isOurs = mutants.every(({ id }) => isId(id));
      const dialect = (isOurs ? undefined : dialects[framework]) ?? plainDialect;
      const source = dialect.open({ path, text, sourceState, folder: about.projectRoot }, sources);
      source.fields = fields;
      const repair = dialect.repairer(source);
      return mutants.map((given) => {
        const mutant: Finding['mutant'] = Object.assign(given, repair(given));
        if (!isOurs) [mutant.nativeId, mutant.id] = [given.id, undefined];
        return { source, mutant };
      });
    });
    return { findings, about: { ...about, testFiles: testFiles && readTests(testFiles, about.projectRoot) } };
  },
};

function readTests(testFiles: Record<string, unknown>, folder = ''): ReadReport['testFiles'] {
  const files = new Map<string, z.infer<typeof testFileShape>>();
  for (const [path, content] of Object.entries(testFiles)) {
    const key = path && withoutFolder(tidy(path), [folder]);
    files.set(files.has(key) ? path : key, shaped(testFileShape, content, 'testFiles', path));
  }
  return Object.fromEntries(files);
}
