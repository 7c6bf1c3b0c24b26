// What Allele knows of a Java build, whichever tool describes it.
import path from 'node:path';
import type { Command } from '../engine/runner.ts';
import type { Jdk } from '../jvm/jdk.ts';
import { withSlashes } from '../slashes.ts';

/** Stands for the project's folder in every path and argument, so that a model holds for any copy. */
export const HERE = '@project@';

/** Java files that are compiled together. */
export interface SourceSet {
  /** Where the build puts its classes. A class path names the set by this. */
  output: string;
  isTest: boolean;
  /** Folders, or single files. */
  roots: string[];
  /** Globs, relative to a root. */
  includes: string[];
  excludes: string[];
  /** The folders of its other files. */
  resources: string[];
  classPath: string[];
  /** Left out where processors are looked for on the class path. */
  processorPath?: string[];
  processors: string[];
  /** For javac. */
  options: string[];
  encoding?: string;
}

export type Framework = 'platform' | 'junit4' | 'testng';

/** Tests that the build runs with one set of settings. */
export interface Suite {
  id: string;
  framework: Framework;
  /** Why only the build tool itself can run them as it means to. */
  needsTool?: string;
  classPath: string[];
  /** Further folders on the class path, which are not searched for classes. */
  resourceRoots: string[];
  /** Where the test classes are. */
  classFolders: string[];
  /** Globs or `%regex[…]` on a class file's path. A class must be in one of each list of `includes` that is not empty. */
  includes: string[][];
  excludes: string[];
  isReversed: boolean;
  /** Whether each class gets a JVM of its own. */
  forksEach: boolean;
  jvmArgs: string[];
  env: Record<string, string>;
  cwd: string;
  /** Tags, categories or groups. */
  groups: string[];
  excludedGroups: string[];
  engines: string[];
  excludedEngines: string[];
  /** The JUnit Platform's. */
  parameters: Record<string, string>;
  /** TestNG's. */
  suiteFiles: string[];
}

/** PIT's patterns on the names of classes and methods. */
export type PitSettings = Partial<
  Record<'targetClasses' | 'excludedClasses' | 'excludedMethods' | 'targetTests' | 'excludedTestClasses', string[]>
>;

export interface Model {
  javaHome?: string;
  sets: (SourceSet & { pit?: PitSettings })[];
  suites: (Suite & { pit?: PitSettings })[];
  /** The folders that the tool writes into. */
  buildFolders: string[];
}

export interface Build extends Model {
  /** The project's folder. */
  root: string;
  /** The build's, relative to that, with forward slashes. */
  folder: string;
  tool: 'Maven' | 'Gradle' | 'folder';
  jdk: Jdk;
  /** Holds what the tool has made, such as resources and generated sources, laid out as in the project. */
  made?: string;
  /** Texts that stand in for files of the project. */
  unsaved?: ReadonlyMap<string, string>;
  /** The plain test command. */
  command(copy: string): Command;
}

export const NO_SUITE_SETTINGS = {
  resourceRoots: [],
  includes: [],
  excludes: [],
  isReversed: false,
  forksEach: false,
  env: {},
  groups: [],
  excludedGroups: [],
  engines: [],
  excludedEngines: [],
  parameters: {},
  suiteFiles: [],
} satisfies Partial<Suite>;

export const isInProject = (entry: string): boolean => entry.startsWith(HERE);

/** A model's path or argument, as it reads in one copy of the project. */
export function located(text: string, copy: string): string {
  return text.split(HERE).join(copy);
}

/** Relative to the project, with forward slashes. */
export function relativeOf(entry: string): string {
  return withSlashes(entry.slice(HERE.length + 1));
}

export function entryOf(relative: string): string {
  return path.join(HERE, relative);
}
