// Loads first in every Node process that may run switched code, and gives that code its switchboard.
import { inherited, variables } from './environment.ts';
import { notingSwitchboard } from './notes.ts';
import type { Switchboard } from './switchboard-contract.ts';
import { prepareWorker } from './worker/serve.ts';

function chooseSwitchboard(): Switchboard | undefined {
  const address = process.env[variables.worker];
  if (address !== undefined) {
    delete process.env[variables.worker];
    return prepareWorker(address);
  }
  // With no word from the engine, switched code must fail. Running the original would hide its mutants.
  return inherited[variables.notes] === undefined ? undefined : notingSwitchboard();
}

export const switchboard = chooseSwitchboard();
if (switchboard) Object.defineProperty(globalThis, '__allele__', { value: switchboard, configurable: true });
