// `allele lsp`: serves an editor until it says to exit, or goes.
import { createConnection } from 'vscode-languageserver/node';
import { serveEditor } from '../assist/lsp/server.ts';
import { keepConsoleOffStdout } from './stdout.ts';

export function lspCommand(): void {
  keepConsoleOffStdout();
  serveEditor(createConnection(process.stdin, process.stdout));
}
