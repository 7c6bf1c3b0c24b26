// Finds the mutants that pass the tests only because they are switched: as real edits, the runner would not load them.
import { stripVTControlCharacters } from 'node:util';
import { mutatedText } from '../mutants/mutant.ts';
import type { Baseline } from './baseline.ts';
import type { Docket } from './docket.ts';
import { SHARED } from './lab.ts';

export async function reportRefused(docket: Docket, { compilers, lanes }: Baseline): Promise<void> {
  const { lab } = lanes[0]!;
  for (const runner of compilers) {
    const opened = await lab.open(runner, SHARED);
    if ('unavailable' in opened) throw new Error(opened.unavailable);
    for (const each of docket.open) {
      lab.signal.throwIfAborted();
      const error = await opened.session.compileError!(each.mutant.file, mutatedText(each.source.text, each.mutant));
      if (error === undefined) continue;
      const reason = stripVTControlCharacters(error).split('\n')[0]!;
      docket.report(each, { kind: 'detected', verdict: { status: 'Killed', reason } });
    }
  }
}
