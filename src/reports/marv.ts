// marv's two JSON formats. Lines and characters count from 0, and a character is a byte of UTF-8.
import type { Status } from '../mutants/verdict.ts';

export const MARV_STATUS = {
  Killed: 'KILLED',
  Survived: 'SURVIVED',
  NoCoverage: 'NO_COVERAGE',
  Timeout: 'TIMEOUT',
  CompileError: 'CRASHED',
  RuntimeError: 'CRASHED',
  Ignored: 'IGNORED',
  Pending: 'PENDING',
} as const satisfies Record<Status, string>;

export interface MarvPosition {
  Line: number;
  Char: number;
}

export interface MarvMutation {
  ID: string;
  FrameworkMutantID: string;
  Description: string;
  Operation: string;
  Start: MarvPosition;
  End: MarvPosition;
  Status: (typeof MARV_STATUS)[Status];
  Replacement: string;
}

/** Mutations that share lines. `EndLine` is inside it. */
export interface MarvRegion {
  ID: string;
  StartLine: number;
  EndLine: number;
  Mutations: MarvMutation[];
}

export interface MarvReview {
  MutationID: string;
  FrameworkMutationID: string;
  Framework: string;
  Review: string;
}
