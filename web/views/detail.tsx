// One mutant: its diff, what is known of it, and its review.
import type { JSX } from 'preact';
import type { Status } from '../../src/mutants/verdict.ts';
import { Icon } from '../parts/icon.tsx';
import { Badge, STATUS_WORDS } from '../parts/status.tsx';
import { adjust, hrefOf, route } from '../route.ts';
import { addressAt, entryAt, titleOf, verdictAt } from '../state/catalogue.ts';
import { statusAt } from '../state/filter.ts';
import { step } from '../state/selection.ts';
import { mutantAt } from '../state/sheets.ts';
import { DiffView } from './diff-view.tsx';
import { Facts } from './facts.tsx';
import { Notice } from './notices.tsx';
import { ReviewForm } from './review-form.tsx';

const HEADLINES: Record<Status, string> = {
  Survived: 'no test notices this change',
  NoCoverage: 'no test reaches this code',
  Killed: 'a test fails with this change',
  Timeout: 'the tests do not finish with this change',
  RuntimeError: 'this mutant got no verdict that can be trusted',
  CompileError: 'this change does not compile',
  Ignored: 'this mutant is set aside',
  Pending: 'this mutant has not been tried',
};

export function Detail({ row }: { row: number }): JSX.Element {
  const { file, report } = entryAt(row);
  const { sheet: key, id } = addressAt(row);
  const { sheet, mutant } = mutantAt(row) ?? {};
  const nameStart = file.lastIndexOf('/') + 1;
  const { view } = route.value;
  return (
    <article class="detail" aria-label="Mutant">
      <header>
        <Badge status={statusAt(row)} />
        <a class="place-link" aria-live="polite" href={hrefOf({ view: 'file' })} title="Show it in its file (f)">
          <span class="clip faint">{file.slice(0, nameStart)}</span>
          <b>
            {file.slice(nameStart)}
            {mutant && `:${mutant.location.start.line}`}
          </b>
        </a>
        <button class="plain" onClick={() => step(-1)} aria-label="Previous mutant" title="Previous (k)">
          <Icon name="up" />
        </button>
        <button class="plain" onClick={() => step(1)} aria-label="Next mutant" title="Next (j)">
          <Icon name="down" />
        </button>
        {view === 'file' && (
          <button class="plain" onClick={() => adjust({ id: '' })} aria-label="Close" title="Close (Esc)">
            <Icon name="close" />
          </button>
        )}
      </header>
      <div class="body" key={key + id} tabIndex={0}>
        {sheet && mutant && (
          <div>
            <h2>{mutant.card?.headline ?? HEADLINES[verdictAt(row)]}</h2>
            <p class="faint byline">
              <span>{mutant.mutatorName}</span>
              <span>{titleOf(report)}</span>
              <a href={hrefOf({ view: 'mutant' })} title="Show it on its own page (m)">
                {id}
              </a>
              {statusAt(row) !== verdictAt(row) && <span>{STATUS_WORDS[verdictAt(row)]} in the last run</span>}
            </p>
            <DiffView sheet={sheet} mutant={mutant} reach={view === 'file' ? 0 : view === 'mutant' ? 6 : 3} />
            {mutant.caveat && <Notice icon="note">{mutant.caveat}</Notice>}
            <Facts row={row} sheet={sheet} mutant={mutant} />
          </div>
        )}
      </div>
      <ReviewForm row={row} />
    </article>
  );
}
