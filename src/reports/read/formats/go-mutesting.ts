// Reads go-mutesting's `report.json`, and Infection's plain JSON log, whose shape it shares.
import { z } from 'zod';
import { isRecord } from '../../../is-record.ts';
import type { Status } from '../../../mutants/verdict.ts';
import { hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { carryOver, changedLines, type Shown } from '../reprint.ts';
import { optional } from '../shapes.ts';
import { edited, type SourceFile } from '../source-file.ts';
import { editBetween } from '../tokens.ts';

const LISTS: Record<string, Status> = {
  killed: 'Killed',
  killedByStaticAnalysis: 'Killed',
  escaped: 'Survived',
  timeouted: 'Timeout',
  errored: 'RuntimeError',
  syntaxErrors: 'CompileError',
  uncovered: 'NoCoverage',
  ignored: 'Ignored',
};

const entryShape = z.object({
  mutator: z.object({
    mutatorName: z.string(),
    originalFilePath: z.string(),
    originalSourceCode: z.string(),
    mutatedSourceCode: z.string(),
    originalStartLine: z.int().default(1),
  }),
  diff: optional(z.string()),
  processOutput: optional(z.string()),
});
const listShape = optional(z.array(entryShape));

type Entry = z.infer<typeof entryShape>;

export const goMutesting: Reader = {
  recognise({ json }) {
    if (!hasKeys(json, 'stats') || !('escaped' in json || 'killed' in json)) return undefined;
    const entry = Object.keys(LISTS).flatMap((list) => json[list] ?? [])[0];
    const file = isRecord(entry) && isRecord(entry['mutator']) && entry['mutator']['originalFilePath'];
    return typeof file === 'string' && file.endsWith('.php') ? 'infection' : 'go-mutesting';
  },

  read({ json }, { framework, sources }) {
    const root = json as Record<string, unknown>;
    const findings = Object.entries(LISTS).flatMap(([list, status]) =>
      (shaped(listShape, root[list], list) ?? []).map((entry): Finding => {
        const { mutatorName, originalFilePath, originalSourceCode } = entry.mutator;
        const source = sources.quoted(originalFilePath, originalSourceCode);
        const change = framework === 'infection' ? phpChange(entry, source) : goChange(entry, source);
        const nativeId = /checksum ([\da-f]+)/.exec(entry.processOutput ?? '')?.[1];
        return { source, mutant: { nativeId, mutatorName, status, nativeStatus: list, ...change } };
      }),
    );
    const skipped = isRecord(root['stats']) && root['stats']['skippedCount'];
    const isAny = typeof skipped === 'number' && skipped > 0;
    return { findings, notes: isAny ? [`Skipped mutants (${skipped}) are counted in it, but not listed.`] : [] };
  },
};

/** Its line numbers are unreliable, and the mutated file has been through gofmt. */
function goChange({ mutator }: Entry, source: SourceFile): Shown {
  const lineBreak = source.text.includes('\r\n') ? '\r\n' : '\n';
  return edited(source, editBetween(source.text, mutator.mutatedSourceCode.replace(/\r?\n/g, lineBreak)));
}

/** Infection may reprint the whole file, so only its diff shows what the mutant changed. */
function phpChange({ mutator, diff = '' }: Entry, source: SourceFile): Shown {
  const lines = diff.split(/\r?\n/).filter((line) => !/^(--- |\+\+\+ |@@)/.test(line));
  const side = (signs: RegExp): string => lines.flatMap((line) => (signs.test(line) ? line.slice(1) : [])).join('\n');
  const [before, after, line] = [side(/^[ -]/), side(/^[ +]/), mutator.originalStartLine];
  return (
    carryOver(source, { before, after, comments: 'slashes', lines: [line - 3, line + lines.length] }) ?? {
      location: source.wholeLine(line),
      ...changedLines(before, after),
      caveat: 'The change is shown as Infection reprinted it.',
    }
  );
}
