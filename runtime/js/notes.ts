// The switchboard of a process that is no worker: a fresh test run, or a child or thread of the tests.
import fs from 'node:fs';
import { inherited, variables } from './environment.ts';
import { watchNetwork, watchProcesses } from './outside-world.ts';
import type { Switchboard } from './switchboard-contract.ts';

const { openSync, writeSync } = fs;

export function notingSwitchboard(): Switchboard {
  const slots = Number(inherited[variables.slots]);
  const chosen = (inherited[variables.mutants] ?? '').split(',').filter(Boolean).map(Number);
  const on = new Uint8Array(slots);
  // With a mutant on, nobody asks what else was reached.
  const noted = new Uint8Array(slots).fill(chosen.length > 0 ? 1 : 0);
  for (const slot of chosen) [on[slot], noted[slot]] = [1, 0];

  // Each note is written at once, since runners end their processes without warning.
  let file: number | undefined;
  const note = (line: string | number): void => {
    file ??= openSync(inherited[variables.notes]!, 'a');
    writeSync(file, `${line}\n`);
  };
  watchNetwork({ shared: () => note('network'), opened() {} });
  watchProcesses({ starting() {}, opened() {} });

  return {
    hit(slot) {
      if (noted[slot] === 0) {
        noted[slot] = 1;
        note(slot);
      }
      return on[slot] === 1;
    },
    same() {},
    called() {},
    turn() {},
    spin() {},
  };
}
