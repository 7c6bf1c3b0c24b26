// A small editor, on the protocol library that VS Code's client uses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { cli } from '../project.ts';

export const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** `folder` is the name by which the editor knows the project. */
export async function openEditor(project, folder = project.root) {
  const server = spawn(process.execPath, [cli, 'lsp', '--stdio'], { env: project.env });
  onTestFinished(() => void server.kill('SIGKILL'));
  const connection = createMessageConnection(server.stdout, server.stdin);
  const [buffers, published, messages, progress, shown] = [new Map(), new Map(), [], [], []];
  const uriOf = (file) => pathToFileURL(path.join(folder, file)).href;

  function open(uri, text = fs.readFileSync(fileURLToPath(uri), 'utf8').replace(/^\uFEFF/, '')) {
    buffers.set(uri, TextDocument.create(uri, '', 1, text));
    return connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: '', version: 1, text },
    });
  }
  function change(uri, contentChanges) {
    const { version } = TextDocument.update(buffers.get(uri), contentChanges, buffers.get(uri).version + 1);
    return connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  connection.onNotification('textDocument/publishDiagnostics', (params) => void published.set(params.uri, params));
  connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
  connection.onRequest('window/workDoneProgress/create', ({ token }) => {
    connection.onProgress({}, token, (step) => progress.push({ token, ...step }));
    return null;
  });
  connection.onRequest('window/showDocument', (params) => ({ success: shown.push(params) > 0 }));
  connection.onRequest('workspace/applyEdit', async ({ edit }) => {
    for (const { kind, uri, textDocument, edits } of edit.documentChanges) {
      if (kind === 'create') fs.writeFileSync(fileURLToPath(uri), '');
      else {
        if (!buffers.has(textDocument.uri)) await open(textDocument.uri);
        await change(textDocument.uri, [{ text: TextDocument.applyEdits(buffers.get(textDocument.uri), edits) }]);
      }
    }
    return { applied: true };
  });
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: uriOf('.'),
    capabilities: { window: { workDoneProgress: true, showDocument: { support: true } } },
  });
  await connection.sendNotification('initialized', {});

  const text = (file) => buffers.get(uriOf(file)).getText();
  const rangeOf = (file, code) => {
    const [buffer, at] = [buffers.get(uriOf(file)), text(file).indexOf(code)];
    return { start: buffer.positionAt(at), end: buffer.positionAt(at + code.length) };
  };
  const ask = (method, file, params) =>
    connection.sendRequest(method, { textDocument: { uri: uriOf(file) }, ...params });
  const actions = (file, code) => {
    const { start } = rangeOf(file, code);
    return ask('textDocument/codeAction', file, { range: { start, end: start }, context: { diagnostics: [] } });
  };
  return {
    connection,
    messages,
    progress,
    shown,
    uriOf,
    text,
    actions,
    open: (file) => open(uriOf(file)),
    replace: (file, code, typed) => change(uriOf(file), [{ range: rangeOf(file, code), text: typed }]),
    save: (file) => fs.writeFileSync(path.join(folder, file), text(file)),
    hover: async (file, code) =>
      (await ask('textDocument/hover', file, { position: rangeOf(file, code).start }))?.contents.value,
    diagnostics: (file) => published.get(uriOf(file))?.diagnostics,
    /** As `line: marked text`, once the server has caught up with the edits. */
    markers(file) {
      const [buffer, { version, diagnostics } = {}] = [buffers.get(uriOf(file)), published.get(uriOf(file))];
      if (version === buffer.version)
        return diagnostics.map(({ range }) => `${range.start.line + 1}: ${buffer.getText(range)}`);
    },
    /** Picks an action at some code, and gives the message that it ends with. */
    async act(file, code, title) {
      const { command } = (await actions(file, code)).find((action) => action.title.startsWith(title));
      await connection.sendRequest('workspace/executeCommand', command);
      return messages.at(-1);
    },
    async quit() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      return (await once(server, 'exit'))[0];
    },
  };
}
