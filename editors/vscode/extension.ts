// Starts `allele lsp` for VS Code. The server does all the rest.
import fs from 'node:fs';
import path from 'node:path';
import { commands, type ExtensionContext, window, workspace } from 'vscode';
import { type Executable, LanguageClient, type Middleware } from 'vscode-languageclient/node';

let client: LanguageClient | undefined;

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    commands.registerCommand('allele.runActiveFile', runActiveFile),
    commands.registerCommand('allele.restart', restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('allele') && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
}

async function restart(): Promise<void> {
  await deactivate();
  client = new LanguageClient('allele', 'Allele', server(), {
    documentSelector: [{ scheme: 'file' }],
    middleware: { executeCommand: askForReason },
  });
  await client.start().catch(() => {
    void window.showErrorMessage('Allele did not start. Install it in the project or globally, or set allele.command.');
  });
}

/** Allele starts the tests with the Node that it runs on, so that must be the user's and not VS Code's. */
function server(): Executable {
  const given = workspace.getConfiguration('allele').get<string[]>('command', []);
  const installed = workspace.workspaceFolders
    ?.map(({ uri }) => path.join(uri.fsPath, 'node_modules/allele/dist/cli.js'))
    .find((file) => fs.existsSync(file));
  const [command, ...args] = given.length > 0 ? given : installed ? ['node', installed] : [];
  if (command) return { command, args: [...args, 'lsp'] };
  // On Windows npm installs a batch file, which only a shell can start.
  return { command: 'allele', args: ['lsp'], options: { shell: process.platform === 'win32' } };
}

async function runActiveFile(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document || !client) return;
  // The command may come while the server is still starting.
  await Promise.all([document.save(), client.start()]);
  await commands.executeCommand('allele.run', { uri: client.code2ProtocolConverter.asUri(document.uri) });
}

const askForReason: Middleware['executeCommand'] = async (command, [argument], next) => {
  if (command !== 'allele.ignore') return next(command, [argument]);
  const reason = await window.showInputBox({ prompt: 'Why does this mutant need no test?', value: argument.reason });
  return reason === undefined ? undefined : next(command, [{ ...argument, reason }]);
};
