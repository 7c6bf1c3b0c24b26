// Faces TypeScript 7, whose compiler is a program of its own behind `typescript/sync`. Tested with 7.1.
import type * as TypeScript from 'typescript/sync';
import type { Checker, SyntaxNode, Type } from './checker.ts';
import type { Compiler, Texts, View } from './compiler.ts';
import { borrowedBy, type Config, joinViews, readConfigs } from './projects.ts';

type Library = typeof TypeScript;

export function openNative(library: unknown, tsconfig: string, originals: Texts): Compiler {
  const ts = library as Library;
  const api = new ts.API({ cwd: process.cwd() });
  const configs = readConfigs(tsconfig, (file) => readConfig(api, file));
  const layer = (texts: Texts) => ({ kind: 'layer' as const, files: Object.fromEntries(texts) });
  const base = api.createSnapshot({ openProjects: [...configs.keys()], fileSystem: layer(originals) });
  const owners = new Map<string, string[]>();
  const imports = new Map<string, Map<string, string | undefined>>();
  const globals = new Set<string>();

  for (const [project, config] of configs) {
    const { program } = base.getConfiguredProject(project)!;
    const borrowed = borrowedBy(config, configs);
    for (const file of program.getSourceFileNames()) {
      if (file.includes('/node_modules/') || borrowed.has(file)) continue;
      const source = program.getSourceFile(file);
      if (!source || program.isSourceFileDefaultLibrary(source)) continue;
      const specifiers = source.imports as readonly Parameters<
        typeof program.getResolvedModuleFromModuleSpecifier
      >[0][];
      const symbols = base.getConfiguredProject(project)!.checker.getSymbolAtLocation(specifiers);
      const targets = symbols.map((symbol) => symbol?.declarations[0]?.resolve()?.getSourceFile().fileName);
      owners.set(file, [...(owners.get(file) ?? []), project]);
      imports.set(file, new Map(specifiers.map(({ text }, index) => [text, targets[index]])));
      if (!source.externalModuleIndicator) globals.add(file);
    }
  }

  const viewIn = (snapshot: TypeScript.Snapshot): View =>
    joinViews(owners, (project) => viewOf(ts, snapshot.getConfiguredProject(project)!.program));
  return {
    imports,
    isGlobal: (file) => globals.has(file),
    original: viewIn(base),
    withTexts(texts, use) {
      const snapshot = base.update({ fileSystem: layer(texts), ensurePrograms: true });
      try {
        return use(viewIn(snapshot));
      } finally {
        snapshot.dispose();
      }
    },
    checking(file) {
      const [owner] = owners.get(file) ?? [];
      if (owner === undefined) return undefined;
      const { checker, program } = base.getConfiguredProject(owner)!;
      return {
        checker: checker as unknown as Checker,
        source: program.getSourceFile(file) as SyntaxNode,
        partsOf: (type: Type & { getTypes?(): Type[] | undefined }) => type.getTypes?.() ?? [type],
        declarationsOf: (symbol: TypeScript.Symbol) =>
          symbol.declarations.flatMap((handle) => (handle.resolve() as SyntaxNode | undefined) ?? []),
      };
    },
    close: () => api.close(),
  };
}

function readConfig(api: TypeScript.API, file: string): Config {
  const { error } = api.readConfigFile(file);
  const parsed = error ? undefined : api.parseConfigFile(file);
  return {
    fileNames: parsed?.fileNames ?? [],
    references: parsed?.projectReferences?.map(({ path }) => path) ?? [],
    errors: (parsed?.errors ?? [error!]).map(({ code, text }) => ({ code, message: text })),
  };
}

function viewOf(ts: Library, program: TypeScript.Program): View {
  const { declaration, composite, stripInternal } = program.getCompilerOptions();
  return {
    problems: (file) =>
      [
        ...program.getSyntacticDiagnostics(file),
        ...program.getSemanticDiagnostics(file),
        ...(declaration || composite ? program.getDeclarationDiagnostics(file) : []),
      ]
        .filter(({ category }) => category === ts.DiagnosticCategory.Error)
        .map(({ pos, code, text }) => ({ file, offset: pos, code, message: text })),
    declarations(file) {
      if (stripInternal) return undefined;
      const { outputFiles, diagnostics } = program.getDeclarationEmit([file]);
      return diagnostics.length === 0 ? [...outputFiles].find(([name]) => !name.endsWith('.map'))?.[1].text : undefined;
    },
  };
}
