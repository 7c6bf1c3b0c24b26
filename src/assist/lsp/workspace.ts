// Knows which project each open document belongs to, and what to mark in it.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { upwardsFrom } from '../../config/manifest.ts';
import { rebasePath, relativeInside } from '../../config/paths.ts';
import { findRoot } from '../../config/root.ts';
import { currentText } from '../../config/sources.ts';
import { UserError } from '../../errors.ts';
import { Board } from './board.ts';
import { type Marker, markersOf } from './markers.ts';

/** A file of a project. */
export interface Place {
  board: Board;
  /** Relative to the project. */
  file: string;
}

export class Workspace {
  /** The editor's folders, as URIs. */
  folders: string[] = [];
  readonly #documents: TextDocuments<TextDocument>;
  readonly #warn: (text: string) => void;
  readonly #boards = new Map<string, Board>();

  constructor(documents: TextDocuments<TextDocument>, warn: (text: string) => void) {
    [this.#documents, this.#warn] = [documents, warn];
  }

  /** Says whether there is news. */
  async refresh(): Promise<boolean> {
    const boards = new Set(this.#documents.keys().flatMap((uri) => this.#placesOf(uri).map(({ board }) => board)));
    return (await Promise.all([...boards].map((board) => board.refresh()))).includes(true);
  }

  /** In a monorepo, both a package and the whole may have a report on the file. The later one counts. */
  placeOf(uri: string): Place | undefined {
    const places = this.#placesOf(uri);
    const reported = places.filter(({ board, file }) => board.sourceOf(file) !== undefined);
    return reported.toSorted((one, other) => other.board.writtenAt - one.board.writtenAt)[0] ?? places[0];
  }

  markersIn(uri: string): Marker[] {
    const [place, document] = [this.placeOf(uri), this.#documents.get(uri)];
    if (!place || !document) return [];
    return markersOf(place.board.cardsOf(place.file), place.board.sourceOf(place.file) ?? '', document);
  }

  isEditedSinceRun(uri: string): boolean {
    const place = this.placeOf(uri);
    return !isSameText(this.#documents.get(uri)?.getText(), place?.board.sourceOf(place.file));
  }

  /** The project's open files whose text is not that on disk. */
  unsavedIn(root: string): string[] {
    return this.#documents.all().flatMap((document) => {
      const file = fileIn(root, document.uri);
      return file && !isSameText(document.getText(), currentText(root, file)) ? [file] : [];
    });
  }

  /** The editor's name for a file. It may reach the project through a link, and would take the real name for another file. */
  uriOf(root: string, file: string): string {
    const open = this.#documents.keys();
    const folders = open.flatMap((uri) => (fileIn(root, uri) ? upwardsFrom(fileURLToPath(uri)) : []));
    const shown = folders.find((folder) => realPathOf(pathToFileURL(folder).href) === root) ?? root;
    return open.find((uri) => fileIn(root, uri) === file) ?? pathToFileURL(path.join(shown, file)).href;
  }

  /** The nearest project first, and then each around it, as far as the editor's folder. */
  #placesOf(uri: string): Place[] {
    const real = realPathOf(uri);
    if (!real) return [];
    const nearest = findRoot(path.dirname(real));
    const tops = this.folders.flatMap((folder) => realPathOf(folder) ?? []);
    const around = upwardsFrom(nearest).filter((folder) => tops.some((top) => relativeInside(top, folder)));
    return [...new Set([nearest, ...around])].map((root) => {
      if (!this.#boards.has(root)) this.#boards.set(root, new Board(root, this.#warn));
      return { board: this.#boards.get(root)!, file: rebasePath(real, root, root) };
    });
  }

  needPlace(uri: string): Place {
    const place = this.placeOf(uri);
    if (!place) throw new UserError('Allele works on files that are saved on disk.');
    return place;
  }
}

function realPathOf(uri: string): string | undefined {
  try {
    return fs.realpathSync(fileURLToPath(uri));
  } catch {
    // A buffer that was never saved, or a view of something else, such as an old commit.
    return undefined;
  }
}

function fileIn(root: string, uri: string): string | undefined {
  const real = realPathOf(uri);
  return real && relativeInside(root, real);
}

/** Editors differ in what they make of a byte-order mark and of line ends. */
export function isSameText(one: string | undefined, other: string | undefined): boolean {
  const plain = (text: string | undefined): string | undefined => text?.replace(/^\uFEFF|\r/g, '').trimEnd();
  return plain(one) === plain(other);
}
