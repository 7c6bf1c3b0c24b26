// The forms in which a run's result can be written, and where each goes.
import { names, type ValueKind } from './values.ts';

export const FORMATS = ['text', 'json', 'jsonl', 'markdown', 'github', 'sarif', 'html', 'agent'] as const;
export type Format = (typeof FORMATS)[number];

export interface Output {
  format: Format;
  /** Standard output if left out. */
  file?: string;
}

export function outputFiles(all: readonly Output[]): string[] {
  return all.flatMap(({ file }) => file ?? []);
}

export const outputs: ValueKind<readonly Output[]> = {
  expected: `one or more of ${FORMATS.join(', ')}, each with an optional :file`,
  read(input) {
    const items = names.read(input)?.map(readOutput);
    return items?.length && items.every((item) => item !== undefined) ? items : undefined;
  },
  schema: names.schema,
  choices: FORMATS,
  repeatable: true,
};

function readOutput(text: string): Output | undefined {
  const [, word, file] = /^(\w+)(?::(.+))?$/.exec(text) ?? [];
  const format = FORMATS.find((known) => known === word);
  return format && { format, file };
}
