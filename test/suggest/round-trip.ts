// Runs Allele, has it write tests, and runs it again with nothing reused.
import { expect } from 'vitest';
import { deckOf } from '../../src/cards/deck.ts';
import { mutantsIn } from '../project.ts';

/** Gives the first run's headlines by `original -> replacement`, what suggest printed, and what is then left. */
export async function roundTrip(project, ...args: string[]) {
  const cardsOf = ({ report }) => [...deckOf(report).byId.values()];
  const keyOf = ({ change }) => `${change.original} -> ${change.replacement}`;
  const before = cardsOf(await project.allele(...args));
  const suggested = await project.allele('suggest', '--write');
  expect(suggested.status, suggested.stderr).toBe(0);

  const after = await project.allele(...args, '--mutate-all');
  expect([0, 3], after.stderr).toContain(after.status);
  const promised = [...suggested.stdout.matchAll(/Kills (\S+)/g)].map(([, id]) => id);
  const statuses = mutantsIn(after.report).filter(({ id }) => promised.includes(id));
  expect(statuses.map(({ status }) => status)).toEqual(promised.map(() => 'Killed'));
  return {
    cards: Object.fromEntries(before.map((card) => [keyOf(card), card])),
    stdout: suggested.stdout,
    left: cardsOf(after).map(keyOf),
  };
}
