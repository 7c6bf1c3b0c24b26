// What is known of a mutant: its card, its tool's words, and its tests.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CardFacts } from '../../src/cards/card.ts';
import { CAUSES } from '../../src/cards/cause.ts';
import { printableLines } from '../../src/reports/write/words.ts';
import type { ShownMutant } from '../../src/review/protocol.ts';
import { Icon } from '../parts/icon.tsx';
import { Change } from '../parts/mutant-row.tsx';
import { number, plural } from '../parts/status.tsx';
import { hrefOf } from '../route.ts';
import { tell } from '../state/actions.ts';
import { entryAt, routeToRow, rowOf } from '../state/catalogue.ts';
import type { Sheet } from '../state/sheets.ts';

const FIRST_FEW = 5;
const LONGEST_TEXT = 4000;

export function Facts({ row, sheet, mutant }: { row: number; sheet: Sheet; mutant: ShownMutant }): JSX.Element {
  const { key, report } = entryAt(row);
  const { card } = mutant;
  const testsIn = (set: number | undefined): JSX.Element[] =>
    (sheet.testSets[set ?? -1] ?? []).map((at) => (
      <>
        {sheet.tests[at]!.name} <span class="faint">{sheet.tests[at]!.file}</span>
      </>
    ));
  const [killers, reachers] = [testsIn(mutant.killing), testsIn(mutant.covering)];
  const kin = sheet.kinOf(mutant.id).flatMap((id) => rowOf({ sheet: key, id }) ?? []);
  const facts: [string, ComponentChildren][] = [
    ['Test to write', card && <span class="advice">{card.help}</span>],
    // The diff has already said what becomes what.
    ['Change', card ? !card.changed.includes(' -> ') && text(card.changed) : text(mutant.description)],
    ['Cause', card && CAUSES[card.cause]],
    ['Values seen', card?.values.length && <Values values={card.values} />],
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

/** A reason may be a test run's whole output, colours and all. */
function text(words = ''): JSX.Element | false {
  const plain = printableLines(words.slice(0, LONGEST_TEXT).trim()).replace(/\\x1b\[[\d;]*m/g, '');
  return plain !== '' && <span class={plain.includes('\n') ? 'text output' : 'text'}>{plain}</span>;
}

function Values({ values }: Pick<CardFacts, 'values'>): JSX.Element {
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
