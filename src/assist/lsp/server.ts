// The language server: a marker on each undetected mutant, its card on hover, and actions on it.
import {
  CodeActionKind,
  type Connection,
  ErrorCodes,
  MessageType,
  ResponseError,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { isNotSource } from '../../config/sources.ts';
import { languageOf } from '../../languages/index.ts';
import { oneAtATime } from '../../one-at-a-time.ts';
import { failureText } from '../../reports/write/failure.ts';
import { version } from '../../version.ts';
import { actionsAt, argumentShape, COMMANDS, runAction } from './actions.ts';
import { Commands, showMessage } from './commands.ts';
import { diagnosticOf, hoverOf, markersAt } from './markers.ts';
import { Workspace } from './workspace.ts';

/** Not every editor can watch files for a server, and some pass over those that git ignores. */
const POLL_MS = 400;
/** Keys that are typed within this time share one update. */
const TYPING_MS = 50;

export function serveEditor(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(documents, (text) => showMessage(connection, MessageType.Warning, text));
  const commands = new Commands(connection, workspace);
  const edited = new Set<string>();
  const inTurn = oneAtATime();
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;

  /** Sends the markers that may have changed, and looks again after a while. */
  const update = (): Promise<void> =>
    inTurn(async () => {
      const uris = new Set([...((await workspace.refresh()) ? documents.keys() : []), ...edited]);
      edited.clear();
      for (const uri of uris) {
        const diagnostics = workspace.markersIn(uri).map(diagnosticOf);
        void connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
      }
      commands.recheckSaved();
    })
      .catch((error: unknown) => connection.console.error(failureText(error)))
      .finally(() => updateIn(edited.size > 0 ? TYPING_MS : POLL_MS));
  function updateIn(delay: number): void {
    clearTimeout(timer);
    if (!isOver) timer = setTimeout(update, delay);
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    commands.capabilities = capabilities;
    workspace.folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    return {
      serverInfo: { name: 'allele', version },
      capabilities: {
        textDocumentSync: TextDocumentSyncKind.Incremental,
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Source] },
        executeCommandProvider: { commands: [...COMMANDS] },
      },
    };
  });
  for (const event of [documents.onDidChangeContent, documents.onDidClose]) {
    event(({ document }) => {
      if (edited.size === 0) updateIn(TYPING_MS);
      edited.add(document.uri);
    });
  }

  connection.onHover(({ textDocument: { uri }, position }) =>
    hoverOf(markersAt(workspace.markersIn(uri), { start: position, end: position }), workspace.isEditedSinceRun(uri)),
  );
  connection.onCodeAction(({ textDocument: { uri }, range, context: { only } }) => {
    const markers = workspace.markersIn(uri);
    const here = markersAt(markers, range);
    // The cursor is often beside a marker, which may be one character wide.
    const line = { start: { ...range.start, character: 0 }, end: { ...range.end, character: Infinity } };
    const file = workspace.placeOf(uri)?.file;
    return [
      ...actionsAt(uri, here.length > 0 ? here : markersAt(markers, line)),
      ...(file && languageOf(file) && !isNotSource(file) ? [runAction(uri)] : []),
    ].filter(({ kind }) => !only || only.includes(kind!));
  });
  connection.onExecuteCommand(async ({ command, arguments: [given] = [] }, token) => {
    const [name, { data: argument }] = [COMMANDS.find((known) => known === command), argumentShape.safeParse(given)];
    if (!name || !argument || (name !== 'allele.run' && !argument.id))
      throw new ResponseError(
        ErrorCodes.InvalidParams,
        `${COMMANDS.join(', ')} take { uri }, and all but the first an id.`,
      );
    const cancelled = new AbortController();
    token.onCancellationRequested(() => cancelled.abort());
    await commands.execute(name, argument, cancelled.signal);
    await update();
    return null;
  });
  connection.onShutdown(() => {
    isOver = true;
    return commands.close();
  });

  documents.listen(connection);
  connection.listen();
}
