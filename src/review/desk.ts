// All that the page's server knows and does, but for HTTP: the reports, their reviews, and who is watching.
import { UserError } from '../errors.ts';
import type { Status } from '../mutants/verdict.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import { dataOf, indexOf, type ShownSheet, wordsOf } from './library.ts';
import { type Pinned, pinReviews } from './marks.ts';
import type { Address, Commands, Marks, Pulse, Resources } from './protocol.ts';
import type { Amendment } from './review.ts';
import type { Shelf } from './shelf.ts';
import { deleteReviews, readReviews, type Reviews, saveReviews } from './store.ts';
import { subjectsOf } from './subjects.ts';

const POLL_MS = 300;

export class Desk implements Commands {
  readonly #shelf: Shelf;
  readonly #recheck: (id: string) => Promise<Status>;
  readonly #listeners = new Set<(pulse: Pulse) => void>();
  /** Stamps start from the clock, so that a page that outlives a server sees those of the next as later. */
  #pulse: Pulse = { index: Date.now(), marks: Date.now() };
  #pinned: { library?: object; reviews: Reviews } & Pinned = {
    reviews: new Map(),
    byMutant: new Map(),
    marks: [],
    orphans: [],
  };
  /** With this, an earlier reading never replaces a later one. */
  readonly #inTurn = oneAtATime();
  readonly #rechecksInTurn = oneAtATime();

  constructor(shelf: Shelf, recheck: (id: string) => Promise<Status>) {
    [this.#shelf, this.#recheck] = [shelf, recheck];
  }

  /** Looks for news until the process ends. A large report is looked at less often, so that the page is still served. */
  async watch(): Promise<void> {
    const began = performance.now();
    await this.#inTurn(() => this.#refresh());
    setTimeout(() => this.watch(), Math.max(POLL_MS, 2 * (performance.now() - began))).unref();
  }

  /** Gives the function that ends the subscription. */
  subscribe(listener: (pulse: Pulse) => void): () => void {
    this.#listeners.add(listener);
    listener(this.#pulse);
    return () => this.#listeners.delete(listener);
  }

  resource(name: string): Resources[keyof Resources] | undefined {
    const { library } = this.#shelf;
    if (name === 'index') return indexOf(library);
    if (name === 'marks') return this.#marks();
    if (name === 'words') return wordsOf(library);
    const sheet = library.sheets.get(name.replace(/^sheet\//, ''));
    return sheet && dataOf(sheet);
  }

  review({ sheet: key, id, ...amendment }: Address & Amendment): Promise<Marks> {
    return this.#inTurn(async () => {
      const { root } = this.#shelf.library;
      this.#pin(await readReviews(root));
      const [sheet, at] = this.#find({ sheet: key, id });
      const formerId = this.#pinned.byMutant.get(sheet.mutants[at]!)?.id;
      return this.#pin(await saveReviews(root, [{ ...amendment, subject: subjectsOf(sheet)[at]!, formerId }]));
    });
  }

  forget({ id }: { id: string }): Promise<Marks> {
    return this.#inTurn(async () => this.#pin(await deleteReviews(this.#shelf.library.root, [id])));
  }

  async recheck(address: Address): Promise<{ status: Status }> {
    if (!this.#find(address)[0].shown.own)
      throw new UserError("Only the mutants of Allele's latest run can be tried again.");
    const status = await this.#rechecksInTurn(() => this.#recheck(address.id));
    await this.#inTurn(() => this.#refresh());
    return { status };
  }

  recall(): Promise<{ found: boolean }> {
    return this.#inTurn(async () => {
      const found = this.#shelf.recall();
      if (found) this.#announce({ index: this.#pulse.index + 1 });
      return { found };
    });
  }

  async #refresh(): Promise<void> {
    const shelf = this.#shelf;
    try {
      if (await shelf.refresh()) this.#announce({ index: this.#pulse.index + 1, run: shelf.live.progress });
      this.#pin(await readReviews(shelf.library.root));
    } catch (error) {
      // A file may go between two looks at it, as when a build cleans its folder.
      if (!(error instanceof UserError || (error instanceof Error && 'syscall' in error))) throw error;
      this.#announce({ problem: error.message });
    }
  }

  #pin(reviews: Reviews): Marks {
    const { library } = this.#shelf;
    const isSame = library === this.#pinned.library && reviews === this.#pinned.reviews;
    if (!isSame) this.#pinned = { library, reviews, ...pinReviews(library, reviews) };
    this.#announce({ marks: this.#pulse.marks + Number(!isSame), problem: undefined });
    return this.#marks();
  }

  #marks(): Marks {
    return { stamp: this.#pulse.marks, marks: this.#pinned.marks, orphans: this.#pinned.orphans };
  }

  #find({ sheet: key, id }: Address): [ShownSheet, number] {
    const sheet = this.#shelf.library.sheets.get(key);
    const at = sheet?.mutants.findIndex((mutant) => mutant.id === id) ?? -1;
    if (!sheet || at < 0) throw new UserError(`The report no longer has the mutant ${id}.`);
    return [sheet, at];
  }

  #announce(news: Partial<Pulse>): void {
    const before = JSON.stringify(this.#pulse);
    this.#pulse = { ...this.#pulse, ...news };
    if (JSON.stringify(this.#pulse) !== before) for (const listener of this.#listeners) listener(this.#pulse);
  }
}
