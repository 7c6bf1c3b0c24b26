// Writes a report as JSON Lines: one for each mutant, which can be read without the others.
import type { Report, ReportedMutant } from '../report.ts';
import { jsonLine } from './json.ts';

export interface Killer {
  file: string;
  name: string;
}

/** By the mutants' ids. */
export function verdictLines({ files, testFiles = {} }: Report): Map<string, string> {
  const killers = new Map<string | undefined, Killer>(
    Object.entries(testFiles).flatMap(([file, { tests }]) => tests.map(({ id, name }) => [id, { file, name }])),
  );
  return new Map(
    Object.entries(files).flatMap(([file, { mutants }]) =>
      mutants.map((mutant) => [mutant.id, verdictLine(file, mutant, killers.get(mutant.killedBy?.[0]))]),
    ),
  );
}

export function verdictLine(file: string, mutant: ReportedMutant, killer: Killer | undefined): string {
  const { id, status, statusReason, mutatorName, location, replacement } = mutant;
  const killedBy = killer && { file: killer.file, name: killer.name };
  return jsonLine({ id, status, statusReason, file, location, mutatorName, replacement, killedBy });
}
