// What a reader should know before trusting the page: what could not be read or saved, and which reviews have lapsed.
import type { ComponentChildren, JSX } from 'preact';
import { textOf } from '../../src/review/review.ts';
import { isServed } from '../backend.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { plural } from '../parts/status.tsx';
import { hrefOf, NO_FILTERS, NO_MUTANT } from '../route.ts';
import { forget } from '../state/actions.ts';
import { index, reports, titleOf } from '../state/catalogue.ts';
import { deliver, discardRefused, outbox, saved, setback } from '../state/reviews.ts';
import { pulse } from '../state/sync.ts';

const MOST_ORPHANS = 200;

/** Shown over every view. */
export function Alerts(): JSX.Element {
  const trouble =
    isServed &&
    (pulse.value ? pulse.value.problem : 'The server is out of reach. The page goes on when allele review runs again.');
  return (
    <div class="alerts" role="alert">
      {setback.value ? (
        <Notice icon="RuntimeError">
          <b>{plural(outbox.value.length, 'review')} not saved.</b> {setback.value.cause}{' '}
          {outbox.value[0]?.note && <q>{outbox.value[0].note}</q>}
          {setback.value.isRefusal && (
            <span class="buttons">
              <button onClick={deliver}>Try again</button>
              <button onClick={discardRefused}>Discard this one</button>
            </span>
          )}
        </Notice>
      ) : (
        trouble && <Notice icon="RuntimeError">{trouble}</Notice>
      )}
    </div>
  );
}

export function Notices(): JSX.Element {
  const { marks, orphans } = saved.value;
  const lapsed = marks.filter((mark) => mark.lapsed && mark.decision).length;
  const notes = reports.value.flatMap((report) =>
    report.notes.map((note) => (
      <p>
        <b>{titleOf(report)}.</b> {note}
      </p>
    )),
  );
  return (
    <div class="notices">
      {index.value.refusals.map(({ file, cause }) => (
        <Notice icon="RuntimeError">
          <b>{file}</b> was not loaded. {cause}
        </Notice>
      ))}
      {notes.length > 0 && (
        <Notice icon="note">
          {notes.length === 1 ? (
            notes
          ) : (
            <details>
              <summary>{plural(notes.length, 'remark')} on the reports</summary>
              {notes}
            </details>
          )}
        </Notice>
      )}
      {lapsed > 0 && (
        <Notice icon="lapsed">
          <b>{plural(lapsed, 'decision')} lapsed</b> when the code around changed.{' '}
          <a href={hrefOf({ view: 'queue', ...NO_FILTERS, ...NO_MUTANT, review: ['lapsed'] })}>Review again</a>
        </Notice>
      )}
      {orphans.length > 0 && (
        <Notice icon="lapsed">
          <details>
            <summary>
              <b>{plural(orphans.length, 'review')} lapsed</b> with code that has changed or gone.
            </summary>
            {orphans.slice(0, MOST_ORPHANS).map((review) => (
              <p class="orphan" key={review.id}>
                <span>
                  {review.file}{' '}
                  <code class="gist">
                    <del>{review.from}</del>
                    <ins>{review.to}</ins>
                  </code>{' '}
                  <q>{textOf(review)}</q>
                </span>
                {isServed && <button onClick={() => forget(review.id)}>Remove</button>}
              </p>
            ))}
          </details>
        </Notice>
      )}
    </div>
  );
}

export function Notice({ icon, children }: { icon: IconName; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice notice-${icon}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}
