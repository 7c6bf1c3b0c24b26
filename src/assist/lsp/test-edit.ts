// Turns a proven test into an edit that the editor makes, so that the user sees it and can undo it.
import { diffLines } from 'diff';
import type { TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Amended } from '../../suggest/homes.ts';

type Changes = NonNullable<WorkspaceEdit['documentChanges']>;

export function changesFor(uri: string, { before, text }: Pick<Amended, 'before' | 'text'>): Changes {
  const [old, now] = [withoutMark(before ?? ''), withoutMark(text)];
  const document = TextDocument.create(uri, '', 0, old);
  const edits: TextEdit[] = [];
  let offset = 0;
  let open: TextEdit | undefined;
  for (const { added, removed, value } of diffLines(old, now)) {
    const start = document.positionAt(offset);
    if (!added) offset += value.length;
    if (!added && !removed) open = undefined;
    else {
      if (!open) edits.push((open = { range: { start, end: start }, newText: '' }));
      if (added) open.newText += value;
      else open.range.end = document.positionAt(offset);
    }
  }
  const edit = { textDocument: { uri, version: null }, edits };
  return before === undefined ? [{ kind: 'create', uri }, edit] : [edit];
}

function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}
