// Follows a tsconfig's references, and joins its projects into one view.
import { UserError } from '../../../errors.ts';
import type { TypeProblem, View } from './compiler.ts';

/** TypeScript's code for a config that matches no file, which is how one that only lists references can look. */
const NO_INPUTS = 18003;

export interface Config {
  fileNames: readonly string[];
  references: readonly string[];
  errors: readonly Pick<TypeProblem, 'code' | 'message'>[];
}

/** The configs that have files, by path, each after those that it refers to. */
export function readConfigs<C extends Config>(tsconfig: string, read: (file: string) => C): Map<string, C> {
  const configs = new Map<string, C>();
  const seen = new Set<string>();
  const visit = (file: string): void => {
    if (seen.has(file)) return;
    seen.add(file);
    const config = read(file);
    const error = config.errors.find(({ code }) => code !== NO_INPUTS);
    if (error) throw new UserError(`TypeScript cannot use ${file}: ${error.message}`);
    for (const reference of config.references)
      visit(reference.endsWith('.json') ? reference : `${reference}/tsconfig.json`);
    if (config.fileNames.length > 0) configs.set(file, config);
  };
  visit(tsconfig);
  return configs;
}

/** The files that a project borrows from those that it refers to, and leaves to them to check. */
export function borrowedBy(config: Config, configs: ReadonlyMap<string, Config>): Set<string> {
  const referred = config.references.flatMap((file) => configs.get(file) ?? configs.get(`${file}/tsconfig.json`) ?? []);
  return new Set(referred.flatMap(({ fileNames }) => fileNames));
}

/** Asks each project that checks a file, and asks it once. */
export function joinViews<Project>(owners: ReadonlyMap<string, Project[]>, viewOf: (project: Project) => View): View {
  const problems = new Map<string, TypeProblem[]>();
  const declarations = new Map<string, string | undefined>();
  const views = (file: string): View[] => (owners.get(file) ?? []).map(viewOf);
  return {
    problems(file) {
      if (!problems.has(file))
        problems.set(
          file,
          views(file).flatMap((view) => view.problems(file)),
        );
      return problems.get(file)!;
    },
    declarations(file) {
      if (!declarations.has(file)) {
        const texts = views(file).map((view) => view.declarations(file));
        declarations.set(file, texts.includes(undefined) ? undefined : texts.join(''));
      }
      return declarations.get(file);
    },
  };
}
