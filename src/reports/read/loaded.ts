// What reading gives: any tool's result as a `Report`, with the little that the report schema has no field for.
import type { FileResult } from 'mutation-testing-report-schema/api';
import type { Report, ReportedMutant } from '../report.ts';

/** Its `id` has the shape of Allele's own, and is the same in each reading and in each run of its tool. */
export interface ReadMutant extends ReportedMutant {
  /** The tool's own id. */
  nativeId?: string;
  /** The tool's own word for the status. */
  nativeStatus?: string;
  /** A sentence for the reader, where the place or the change is derived, approximate or unknown. */
  caveat?: string;
  /** The code that `replacement` replaces, where the source does not show it at `location`. */
  original?: string;
  /** A note that came with the report. */
  review?: string;
  /** What marv's export said, where writing it again would say otherwise. */
  marv?: { id: string; region: string; replacement?: string; framework?: string };
}

export interface ReadFile extends FileResult {
  mutants: ReadMutant[];
  /**
   * Absent where `source` is the whole file, and then every location lies inside it. A `missing` source is empty.
   * A `partial` one has the lines that the report quotes, and blank lines for the others.
   */
  sourceState?: 'missing' | 'partial';
}

export interface ReadReport extends Report {
  files: Record<string, ReadFile>;
}

export interface LoadedReport {
  /** The same whenever this file is read in this project. */
  id: string;
  /** For people: `Allele`, `StrykerJS`, `PIT`. */
  tool: string;
  /** The tool's name in marv's exports: `allele`, `stryker-js`, `Pitest`. */
  framework: string;
  /** Absolute. */
  file: string;
  /** Whether it is the project's latest run of Allele, whose mutants can be tried again. */
  own: boolean;
  report: ReadReport;
  /** Sentences about the whole report, such as that its sources were not found. */
  notes: string[];
}

export interface Refusal {
  /** As the user would type it. */
  file: string;
  /** A sentence. */
  cause: string;
}
