// Faces TypeScript 5 and 6, whose compiler is a JavaScript library. Tested with 5.9 and 6.0.
import type { SyntaxNode, Type } from './checker.ts';
import type { Diagnostic, Library, ParsedConfig, Program, SourceFile } from './classic-library.ts';
import type { Compiler, Texts, View } from './compiler.ts';
import { borrowedBy, type Config, joinViews, readConfigs } from './projects.ts';

type ClassicConfig = Config & { parsed?: ParsedConfig };
type Project = (texts: Texts) => Program;

export function openClassic(library: unknown, tsconfig: string, originals: Texts): Compiler {
  const ts = library as Library;
  const configs = readConfigs(tsconfig, (file) => readConfig(ts, file));
  const owners = new Map<string, Project[]>();
  const imports = new Map<string, Map<string, string | undefined>>();
  const globals = new Set<string>();

  for (const config of configs.values()) {
    const project = openProject(ts, config.parsed!, originals);
    const program = project(new Map());
    const checker = program.getTypeChecker();
    const borrowed = borrowedBy(config, configs);
    for (const source of program.getSourceFiles()) {
      const file = source.fileName;
      if (file.includes('/node_modules/') || program.isSourceFileDefaultLibrary(source) || borrowed.has(file)) continue;
      const targetOf = (specifier: object): string | undefined =>
        checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile)?.fileName;
      owners.set(file, [...(owners.get(file) ?? []), project]);
      imports.set(file, new Map(source.imports.map((specifier) => [specifier.text, targetOf(specifier)])));
      if (!ts.isExternalModule(source)) globals.add(file);
    }
  }

  const viewWith = (texts: Texts): View => {
    const views = new Map<Project, View>();
    return joinViews(
      owners,
      (project) => views.get(project) ?? views.set(project, viewOf(ts, project(texts))).get(project)!,
    );
  };
  return {
    imports,
    isGlobal: (file) => globals.has(file),
    original: viewWith(new Map()),
    withTexts: (texts, use) => use(viewWith(texts)),
    checking(file) {
      const program = owners.get(file)?.[0]?.(new Map());
      return (
        program && {
          checker: program.getTypeChecker(),
          source: program.getSourceFile(file)!,
          partsOf: (type: Type & { types?: Type[] }) => type.types ?? [type],
          declarationsOf: (symbol: { declarations?: SyntaxNode[] }) => symbol.declarations ?? [],
        }
      );
    },
    close() {},
  };
}

function readConfig(ts: Library, file: string): ClassicConfig {
  const errors: Diagnostic[] = [];
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (error: Diagnostic) => errors.push(error) };
  const parsed = ts.getParsedCommandLineOfConfigFile(file, { stripInternal: false }, host);
  if (parsed) errors.push(...ts.getConfigFileParsingDiagnostics(parsed));
  return {
    parsed,
    fileNames: parsed?.fileNames ?? [],
    references: parsed?.projectReferences?.map(({ path }) => path) ?? [],
    errors: errors.map((error) => describe(ts, error)),
  };
}

/** The programs of a project share the syntax trees and the resolved imports of the files that are not edited. */
function openProject(ts: Library, parsed: ParsedConfig, originals: Texts): Project {
  const { fileNames: rootNames, options, projectReferences } = parsed;
  const disk = ts.createCompilerHost(options);
  const trees = new Map<string, SourceFile | undefined>();
  const create = (texts: Texts, oldProgram?: Program): Program => {
    const host = {
      ...disk,
      // A referenced project's output may be missing or stale, and would not show the edit.
      useSourceOfProjectReferenceRedirect: () => true,
      jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeErrors,
      getSourceFile(file: string, version: unknown) {
        const parse = (text?: string): SourceFile | undefined =>
          text === undefined ? undefined : ts.createSourceFile(file, text, version);
        if (texts.has(file)) return parse(texts.get(file));
        if (!trees.has(file)) trees.set(file, parse(originals.get(file) ?? disk.readFile(file)));
        return trees.get(file);
      },
    };
    return ts.createProgram({ rootNames, options, projectReferences, host, oldProgram });
  };
  const original = create(new Map());
  return (texts) => (texts.size === 0 ? original : create(texts, original));
}

function viewOf(ts: Library, program: Program): View {
  const { declaration, composite } = program.getCompilerOptions();
  return {
    problems(file) {
      const source = program.getSourceFile(file);
      if (!source) return [];
      return [
        ...program.getSyntacticDiagnostics(source),
        ...program.getSemanticDiagnostics(source),
        ...(declaration || composite ? program.getDeclarationDiagnostics(source) : []),
      ]
        .filter(({ category }) => category === ts.DiagnosticCategory.Error)
        .map((error) => ({ file, offset: error.start ?? 0, ...describe(ts, error) }));
    },
    declarations(file) {
      const source = program.getSourceFile(file);
      if (!source || source.isDeclarationFile) return source?.text;
      let declarations: string | undefined;
      const keep = (name: string, text: string): void => void (name.endsWith('.map') || (declarations = text));
      const { diagnostics } = program.emit(source, keep, undefined, true, undefined, true);
      return diagnostics.length === 0 ? declarations : undefined;
    },
  };
}

function describe(ts: Library, { code, messageText }: Diagnostic): { code: number; message: string } {
  return { code, message: ts.flattenDiagnosticMessageText(messageText, '\n').split('\n')[0]! };
}
