// Keeps standard output for a protocol.
import { Console } from 'node:console';

/** Plugins and Stryker's configuration run in this process, and may log. */
export function keepConsoleOffStdout(): void {
  globalThis.console = new Console(process.stderr);
}
