// Has the project's builds compile some Java files, and gives each with its syntax and types.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { originalOf } from '../../builds/classes.ts';
import { openBuilds } from '../../builds/index.ts';
import type { PitSettings } from '../../builds/model.ts';
import { sourcesOf } from '../../builds/sources.ts';
import { readJson } from '../../builds/store.ts';
import type { Choice } from '../../mutants/language.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import type { Analysis } from './analysis.ts';
import type { Facts } from './facts.ts';
import { membersOf } from './members.ts';
import { sitesOf } from './sites.ts';
import { tokenize } from './tokens.ts';

export interface Analysed extends ReturnType<typeof tokenize> {
  analysis: Analysis;
  pit: PitSettings | undefined;
}

/** Leaves out the files that are no part of a build's product, such as tests. */
export async function analyse(
  texts: readonly SourceText[],
  choice: Choice & { root: string },
  notices: string[],
): Promise<Analysed[]> {
  const given = new Map(texts.map(({ file, text }) => [file, text]));
  // A file in another encoding has to be read again.
  const unsaved = new Map([...given].filter(([, text]) => !text.includes('\uFFFD')));
  const builds = (await openBuilds(choice.root, [...given.keys()], choice)).map((build) => ({ ...build, unsaved }));
  const analysed = new Map<string, Analysed>();
  for (const build of builds) {
    for (const set of build.sets.filter(
      (each) => !each.isTest && sourcesOf(build, each).some(({ file }) => given.has(file)),
    )) {
      const { sources, factsOf } = await originalOf(build, set);
      for (const [index, { file, text: compiled, isGenerated }] of sources.entries()) {
        const text = given.get(file);
        if (text === undefined || isGenerated) continue;
        const lexed = tokenize(text);
        if (
          text !== compiled &&
          (text.length !== compiled.length || lexed.tokens.some(({ value }) => value.includes('\uFFFD')))
        ) {
          notices.push(`Skipped ${file}: its code is not in UTF-8.`);
          continue;
        }
        const members = membersOf(lexed.tokens);
        const sites = sitesOf({ file, text }, readJson<Facts>(factsOf(index)), members);
        analysed.set(file, {
          ...lexed,
          pit: set.pit,
          analysis: { file, text, build, set, members, sites, origins: new Map() },
        });
      }
    }
  }
  return [...analysed.values()];
}

/** For texts that belong to no project, and need only the JDK. */
export async function inFolderOfTheirOwn<Result>(
  texts: readonly SourceText[],
  use: (root: string) => Promise<Result>,
): Promise<Result> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'allele-java-')));
  try {
    for (const { file, text } of texts) {
      fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      fs.writeFileSync(path.join(root, file), text);
    }
    return await use(root);
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
