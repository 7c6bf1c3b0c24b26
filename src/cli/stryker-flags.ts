// Lets a command take what `stryker run` takes, without showing it in help.
import { type Command, Option } from 'commander';
import type { StrykerInput } from '../config/settings.ts';
import { isStrykerFile } from '../config/stryker/file.ts';
import { strykerFlags } from '../config/stryker/flags.ts';

const PREFIX = 'stryker:';

/** Commander would store `--timeoutFactor` and `--timeout-factor`, which differ in meaning, under one name. */
class StrykerOption extends Option {
  override attributeName(): string {
    return PREFIX + this.name();
  }
}

export function addStrykerFlags(command: Command): void {
  for (const { key, short, read } of strykerFlags) {
    const option = new StrykerOption(`${short ? `-${short}, ` : ''}--${key}${read ? ' <value>' : ''}`).hideHelp();
    command.addOption(read ? option.argParser(read) : option);
  }
}

/** Parts a command line into what is said in Allele's words and what is said in Stryker's. */
export function separateStryker(
  args: string[],
  all: object,
): { paths: string[]; flags: object; stryker: StrykerInput } {
  const file = args.find(isStrykerFile);
  const entries = Object.entries(all);
  const strykers = entries.flatMap(([key, value]) =>
    key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), value]] : [],
  );
  return {
    paths: args.filter((arg) => arg !== file),
    flags: Object.fromEntries(entries.filter(([key]) => !key.startsWith(PREFIX))),
    stryker: { file, flags: Object.fromEntries(strykers) },
  };
}
