// What the host has found out about the project, and hands to each worker as JSON.

/** Jest's own settings, after it has resolved and checked them. */
export type Config = Record<string, any>;

/** One test file in one of the configuration's projects. */
export interface TestFile {
  project: number;
  /** Absolute. */
  path: string;
  /** Relative to the project. */
  name: string;
}

export interface Plan {
  globalConfig: Config;
  projects: { config: Config; moduleMap: unknown }[];
  units: Record<string, TestFile>;
}

/** A worker asks the host for transformed code on this file descriptor, in lines of JSON. */
export const TRANSFORM_LINE = 3;

export interface TransformRequest {
  project: number;
  method: 'transformSource' | 'transformSourceAsync' | 'canTransformSync';
  args: unknown[];
}

export type TransformAnswer = { value: unknown } | { error: string };
