// Gives out a line of JSON for each verdict as it comes, and at the end for each mutant that has yet to have its own.
import type { Progress } from '../engine/progress.ts';
import { type Positions, positionsIn } from '../reports/positions.ts';
import { type Report, reportMutant } from '../reports/report.ts';
import { verdictLine, verdictLines } from '../reports/write/jsonl.ts';

export interface VerdictStream {
  follow(progress: Progress): void;
  end(report: Report): void | Promise<void>;
}

export function streamVerdicts(write: (line: string) => void): VerdictStream {
  const positions = new Map<string, Positions>();
  const written = new Map<string, string>();
  const update = (id: string, line: string): void => {
    if (written.get(id) !== line) write(line);
    written.set(id, line);
  };
  return {
    follow(progress) {
      if (progress.kind === 'found')
        for (const { file, text } of progress.sources) positions.set(file, positionsIn(text));
      if (progress.kind !== 'verdict') return;
      const { mutant, verdict } = progress;
      const reported = reportMutant(mutant, verdict, positions.get(mutant.file)!);
      update(mutant.id, verdictLine(mutant.file, reported, verdict.killedBy));
    },
    end(report) {
      for (const [id, line] of verdictLines(report)) update(id, line);
    },
  };
}
