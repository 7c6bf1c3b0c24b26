// Reads Major's `mutants.log`, and the statuses in the CSV file beside it.
import { UserError } from '../../../errors.ts';
import { memoize } from '../../../memoize.ts';
import { readText } from '../content.ts';
import { CUT_OFF } from '../json.ts';
import { companion, shaped, type Finding, type Reader } from '../reader.ts';
import { tokensOnLines, type Shown } from '../reprint.ts';
import { statusShape } from '../shapes.ts';
import { edited, type SourceFile } from '../source-file.ts';
import { occurrences, tokensOf } from '../tokens.ts';

const STATUS_FILES = ['details.csv', 'killed.csv', 'kill.csv'];
const status = statusShape({ FAIL: 'Killed', EXC: 'Killed', LIVE: 'Survived', TIME: 'Timeout', UNCOV: 'NoCoverage' });

const ENTRY = /^(\d+):([A-Z]+):[^:]*:[^:]*:([^:@]+)([^:]*):(\d{1,9}):(?:(\d+):)?([^]*?) \|==> ([^]*)$/;
/** How far an expression may reach from the line that Major names. */
const REACH = 10;

interface Entry {
  id: string;
  operator: string;
  className: string;
  method: string;
  line: number;
  offset?: number;
  original: string;
  replacement: string;
}

export const major: Reader = {
  recognise: ({ text }) => (/^\s*\d+:[A-Z]{3}:/.test(text ?? '') ? 'major' : undefined),

  read({ text }, { file, sources }) {
    const entries = text!
      .trim()
      .split(/\r?\n(?=\d+(?::[A-Z]{3}:|:?[A-Z]*$))/)
      .map(parseEntry);
    const statuses = STATUS_FILES.reduce<Map<string, string> | undefined>(
      (found, name) => found ?? companion(file, name, readStatuses),
      undefined,
    );
    const sourceOf = memoize((name: string) => sources.search(name) ?? sources.open(name));
    const likeOnes = memoize((): Entry[] => []);
    const kindOf = (entry: Entry): string => JSON.stringify({ ...entry, id: '' });
    const turns = entries.map((entry) => likeOnes(kindOf(entry)).push(entry) - 1);

    const findings = entries.map((entry, index): Finding => {
      const { id, operator, className, method, original, replacement } = entry;
      const source = sourceOf(`${className.replace(/\$.*/, '').replaceAll('.', '/')}.java`);
      // Older versions leave uncovered mutants out.
      const nativeStatus = statuses && (statuses.get(id) ?? 'UNCOV');
      const mutant: Finding['mutant'] = {
        nativeId: id,
        mutatorName: operator,
        description: replacement ? `Replaced \`${original}\` with \`${replacement}\`` : `Removed \`${original}\``,
        status: nativeStatus ? status.parse(nativeStatus) : 'Pending',
        nativeStatus,
        ...locate(entry, source, turns[index]!, likeOnes(kindOf(entry)).length),
      };
      return { source, definition: className + method, mutant };
    });
    return { findings, notes: statuses ? [] : [`No ${STATUS_FILES.join(' or ')} lies beside it, so all is pending.`] };
  },
};

function parseEntry(text: string, index: number, all: string[]): Entry {
  const match = ENTRY.exec(text.trimStart());
  if (!match) throw new UserError(index === all.length - 1 ? CUT_OFF : `It is damaged at mutant ${index + 1}.`);
  const [id = '', operator = '', className = '', method = '', line, offset, original = '', code = ''] = match.slice(1);
  const place = { line: Number(line), offset: offset === undefined ? undefined : Number(offset) };
  return { id, operator, className, method, ...place, original, replacement: code.trim().replace(/^<NO-OP>$/, '') };
}

function readStatuses(file: string): Map<string, string> {
  const rows = readText(file).trim().split(/\r?\n/);
  if (!rows[0]!.startsWith('MutantNo')) throw new UserError('It does not start with "MutantNo".');
  const cells = rows.slice(1).map((row) => row.split(',').map((cell) => cell.trim()));
  cells.forEach(([, word], index) => shaped(status, word, `line ${index + 2}`));
  return new Map(cells.map(([id, word]) => [id!, word!]));
}

/** Among repeats of the code, the offset decides. Without one, the mutant's turn among its like does. */
function locate(
  { line, offset, original, replacement }: Entry,
  source: SourceFile,
  turn: number,
  likes: number,
): Shown {
  const tokens = tokensOnLines(source, [line - REACH, line + REACH], 'slashes');
  const wanted = tokensOf(original, 'slashes');
  const ranges = (wanted.length > 0 ? occurrences(tokens, wanted) : [])
    .map((at) => ({ start: tokens[at]!.start, end: tokens[at + wanted.length - 1]!.end }))
    .filter(({ start, end }) => source.positionAt(start).line <= line && line <= source.positionAt(end).line);
  const range =
    ranges.find(({ start, end }) => offset !== undefined && start <= offset && offset < end) ??
    (ranges.length === likes ? ranges[turn] : undefined);
  if (range) return edited(source, { ...range, replacement });
  const location = source.wholeLine(line);
  if (source.state) return { location, original, replacement };
  return { location, caveat: 'The code that Major names cannot be pinned to one place on this line.' };
}
