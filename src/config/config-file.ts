// Reads `allele.yaml`, and describes it as a JSON schema.
import { isMap, isScalar, LineCounter, parseDocument, type Document, type YAMLError } from 'yaml';
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { badValue, optionEntries, options, readOptions, type GivenValues, type OptionKey } from './options.ts';
import { CONFIG_FILE } from './root.ts';

const configSchema = z
  .strictObject(
    Object.fromEntries(
      optionEntries.map(([key, { kind, description }]) => [key, kind.schema(z).describe(description).optional()]),
    ),
  )
  .meta({ title: CONFIG_FILE, description: 'Settings for the Allele mutation tester.' });

export function configJsonSchema(): object {
  return z.toJSONSchema(configSchema, { target: 'draft-7' });
}

export function parseConfig(text: string): GivenValues {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `${CONFIG_FILE}:${lineCounter.linePos(offset).line}:`;

  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new UserError(`${at(problem.pos[0])} ${explain(problem, text)}`);
  const content = contentOf(document);
  if (content === null) return {};
  if (!isMap(document.contents)) throw new UserError(`${at(0)} expected keys and values, such as "threshold: 80".`);

  const keys = document.contents.items.map((item) => item.key).filter((key) => isScalar(key));
  const nameOf = (key: string): string => `${at(keys.find((node) => node.source === key)?.range[0] ?? 0)} "${key}"`;
  const values = readOptions(content, nameOf);
  // The file is also held to its published schema, so that Allele and an editor never disagree about it.
  const misshapen = configSchema.safeParse(content).error?.issues[0]?.path[0] as OptionKey | undefined;
  if (misshapen) throw badValue(options[misshapen].kind, content[misshapen], nameOf(misshapen));
  return values;
}

const QUOTE_HINT = 'Put quotes around a path that starts with ! or *.';

function contentOf(document: Document): Record<string, unknown> | null {
  try {
    return document.toJS();
  } catch (error) {
    // YAML reads an unquoted `*.ts` as an alias, and only finds that it leads nowhere at this point.
    throw new UserError(`${CONFIG_FILE}: ${(error as Error).message}. ${QUOTE_HINT}`);
  }
}

function explain({ message, pos }: YAMLError, text: string): string {
  return /[!*]/.test(text.charAt(pos[0])) ? `${message}. ${QUOTE_HINT}` : `${message}.`;
}
