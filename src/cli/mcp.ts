// `allele mcp`: serves a coding agent until it closes standard input.
import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer } from '../assist/mcp/server.ts';
import { Tools } from '../assist/mcp/tools.ts';
import { realFolder } from '../config/root.ts';
import { listenForInterruption } from './interruption.ts';
import { keepConsoleOffStdout } from './stdout.ts';

export async function mcpCommand(folder = '.'): Promise<void> {
  keepConsoleOffStdout();
  const tools = new Tools(realFolder(folder));
  const interruption = listenForInterruption();
  const server = serveStdio(() => createMcpServer(tools));
  await Promise.race([once(process.stdin, 'end'), once(interruption.signal, 'abort')]);
  await Promise.all([server.close(), tools.close()]);
  process.exitCode = interruption.status;
}
