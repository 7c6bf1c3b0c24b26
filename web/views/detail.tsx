// One mutant: its card, its diff, its tests and its review.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CAUSES } from '../../src/cards/cause.ts';
import type { Card } from '../../src/cards/deck.ts';
import type { Status } from '../../src/mutants/verdict.ts';
import { printableLines } from '../../src/reports/write/words.ts';
import type { ShownMutant } from '../../src/review/protocol.ts';
import { Icon } from '../parts/icon.tsx';
import { Change } from '../parts/mutant-row.tsx';
import { Badge, number, plural, STATUS_WORDS } from '../parts/status.tsx';
import { adjust, hrefOf, route } from '../route.ts';
import { tell } from '../state/actions.ts';
import { addressAt, entryAt, routeToRow, rowOf, titleOf, verdictAt } from '../state/catalogue.ts';
import { statusAt } from '../state/filter.ts';
import { step } from '../state/selection.ts';
import { mutantAt, type Sheet } from '../state/sheets.ts';
import { DiffView } from './diff-view.tsx';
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

const FIRST_FEW = 5;
const LONGEST_TEXT = 4000;

export function Detail({ row }: { row: number }): JSX.Element {
  const { file, report } = entryAt(row);
  const { sheet: key, id } = addressAt(row);
  const { sheet, mutant } = mutantAt(row) ?? {};
  const card = sheet?.cardOf(id);
  const { view } = route.value;
  return (
    <article class="detail" aria-label="Mutant">
      <header>
        <Badge status={statusAt(row)} />
        <a class="clip place-link" href={hrefOf({ view: 'file' })} title="Show it in its file (f)">
          {file}
          {mutant && `:${mutant.location.start.line}`}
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
            <h2>{card?.headline ?? HEADLINES[verdictAt(row)]}</h2>
            <p class="faint byline">
              <span>{mutant.mutatorName}</span>
              <span>{titleOf(report)}</span>
              <a href={hrefOf({ view: 'mutant' })} title="Show it on its own page (m)">
                {id}
              </a>
              {statusAt(row) !== verdictAt(row) && <span>{STATUS_WORDS[verdictAt(row)]} in the last run</span>}
            </p>
            <DiffView sheet={sheet} mutant={mutant} />
            {mutant.caveat && <Notice icon="note">{mutant.caveat}</Notice>}
            <Facts row={row} sheet={sheet} mutant={mutant} card={card} />
          </div>
        )}
      </div>
      <ReviewForm key={key + id} row={row} />
    </article>
  );
}

function Facts({
  row,
  sheet,
  mutant,
  card,
}: {
  row: number;
  sheet: Sheet;
  mutant: ShownMutant;
  card: Card | undefined;
}): JSX.Element {
  const { key, report } = entryAt(row);
  const own = mutant.card && card;
  const testsIn = (set: number | undefined): JSX.Element[] =>
    (sheet.testSets[set ?? -1] ?? []).map((at) => (
      <>
        {sheet.tests[at]!.name} <span class="faint">{sheet.tests[at]!.file}</span>
      </>
    ));
  const [killers, reachers] = [testsIn(mutant.killing), testsIn(mutant.covering)];
  const kin = [card?.foldedInto, ...(card?.folded.map(({ id }) => id) ?? [])].flatMap(
    (id) => rowOf({ sheet: key, id: id ?? '' }) ?? [],
  );
  const text = (words: string | undefined) =>
    words && <span class="text">{printableLines(words.slice(0, LONGEST_TEXT))}</span>;
  const facts: [string, ComponentChildren][] = [
    ['Test to write', own && <span class="advice">{own.help}</span>],
    ['Change', text(own ? own.changed : mutant.description)],
    ['Cause', own && CAUSES[own.cause]],
    ['Values seen', own?.values.length && <Values values={own.values} />],
    ['Reason', text(mutant.statusReason)],
    ['Tool’s verdict', mutant.nativeStatus],
    ['Killed by', killers.length && <Few items={killers} />],
    [`Reached by ${plural(reachers.length, 'test')}`, reachers.length && <Few items={reachers} />],
    ['Reached', mutant.static && 'outside the tests, as when its file loads'],
    [
      'Same cause',
      kin.length && (
        <Few
          items={kin.map((each) => (
            <a href={hrefOf(routeToRow(each))}>
              <Change row={each} room={40} />
            </a>
          ))}
        />
      ),
    ],
    ['Commands', card && report.own && Object.values(card.commands).map((command) => <Command text={command} />)],
  ];
  return (
    <dl class="facts">
      {facts
        .filter(([, content]) => content)
        .map(([name, content]) => (
          <div>
            <dt>{name}</dt>
            <dd>{content}</dd>
          </div>
        ))}
    </dl>
  );
}

function Values({ values }: Pick<Card, 'values'>): JSX.Element {
  const items = values.map(({ code, seen }) => (
    <span class="values">
      <code>{code}</code>
      {seen.map((value) => (
        <code class="value">{value}</code>
      ))}
    </span>
  ));
  return <Few items={items} />;
}

function Few({ items }: { items: JSX.Element[] }): JSX.Element {
  const [most, setMost] = useState(FIRST_FEW);
  return (
    <ul>
      {items.slice(0, most).map((item) => (
        <li>{item}</li>
      ))}
      {items.length > most && (
        <li>
          <button class="link" onClick={() => setMost(most * 20)}>
            {number(items.length - most)} more
          </button>
        </li>
      )}
    </ul>
  );
}

function Command({ text }: { text: string }): JSX.Element {
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => tell('Copied'));
  return (
    <button class="command" onClick={copy} title="Copy">
      <code>{text}</code>
      <Icon name="copy" />
    </button>
  );
}
