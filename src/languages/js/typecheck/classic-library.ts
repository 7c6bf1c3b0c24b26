// The part of TypeScript 5 and 6 that Allele calls. Their own types cannot be installed beside those of version 7.
import type { Checker, SyntaxNode } from './checker.ts';

export interface Library {
  sys: object;
  DiagnosticCategory: { Error: number };
  /** Since 5.3. */
  JSDocParsingMode?: { ParseForTypeErrors: number };
  createCompilerHost(options: Options): { readFile(file: string): string | undefined };
  createProgram(settings: object): Program;
  createSourceFile(file: string, text: string, version: unknown): SourceFile;
  flattenDiagnosticMessageText(message: unknown, lineBreak: string): string;
  getConfigFileParsingDiagnostics(config: ParsedConfig): Diagnostic[];
  getParsedCommandLineOfConfigFile(file: string, overrides: Options, host: object): ParsedConfig | undefined;
  isExternalModule(source: SourceFile): boolean;
  isSourceFile(node: object): node is SourceFile;
}

interface Options {
  composite?: boolean;
  declaration?: boolean;
  stripInternal?: boolean;
}

export interface ParsedConfig {
  fileNames: string[];
  options: Options;
  projectReferences?: { path: string }[];
}

export interface Diagnostic {
  category: number;
  code: number;
  messageText: unknown;
  start?: number;
}

export interface SourceFile extends SyntaxNode {
  fileName: string;
  text: string;
  isDeclarationFile: boolean;
  /** Not public. */
  imports: { text: string }[];
}

export interface Program {
  /** The last parameter, which is not public, gives declarations whatever the options say. */
  emit(
    source: SourceFile,
    write: (name: string, text: string) => void,
    cancellation: undefined,
    onlyDeclarations: true,
    transformers: undefined,
    force: true,
  ): { diagnostics: Diagnostic[] };
  getCompilerOptions(): Options;
  getDeclarationDiagnostics(source: SourceFile): Diagnostic[];
  getSemanticDiagnostics(source: SourceFile): Diagnostic[];
  getSourceFile(file: string): SourceFile | undefined;
  getSourceFiles(): SourceFile[];
  getSyntacticDiagnostics(source: SourceFile): Diagnostic[];
  getTypeChecker(): Checker & { getSymbolAtLocation(node: object): { declarations?: object[] } | undefined };
  isSourceFileDefaultLibrary(source: SourceFile): boolean;
}
