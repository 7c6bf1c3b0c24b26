// Reads the YAML of a rules file, keeping the line of each field for messages.
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { UserError } from '../errors.ts';
import { languageNames } from '../languages/index.ts';
import { readRules, type Rule } from '../mutants/rules.ts';

const MAX_LENGTH = 1_000_000;
/** A field whose value starts on its own line, and is no list, quoted text or block. */
const PLAIN_FIELD =
  /^([ \t]*(?:- +)?(?:explanation|changed|source|rewrite|headline|help)(?:\.\S+)?: +)([^\s"'|>&#].*)$/gm;
/** What YAML would not take for text. Mutastic does, as it reads to the end of the line. */
const LOOKS_LIKE_SYNTAX = /^[`{[@*%!]|:(?:\s|$)/;

export function parseRules(name: string, written: string): Rule[] {
  if (written.length > MAX_LENGTH)
    throw new UserError(`${name} has ${written.length} characters, and the limit is ${MAX_LENGTH}. Split it up.`);
  const text = written.replace(/^\uFEFF/, '').replace(PLAIN_FIELD, (line, key: string, value: string) => {
    const plain = value.replace(/\s+#(?:\s.*)?$/, '').trim();
    return LOOKS_LIKE_SYNTAX.test(plain) || plain.includes(' #') ? key + JSON.stringify(plain) : line;
  });
  const lineCounter = new LineCounter();
  // Every value is text, even a method called `null`.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: 'failsafe', merge: true });
  const at = (offset = 0): string => `${name}:${lineCounter.linePos(offset).line}`;
  const refuse = (message: string, offset?: number): UserError =>
    new UserError(
      `${at(offset)}: ${message}. Write each field once, as "name: value", indented with spaces to line up with "id".`,
    );

  const [problem] = document.errors;
  if (problem) throw refuse(problem.message, problem.pos[0]);
  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    throw refuse((error as Error).message);
  }

  const where = (index?: number, field?: string): string => {
    const rule = isSeq(document.contents) && index !== undefined ? document.contents.items[index] : undefined;
    const key = isMap(rule) && rule.items.find((item) => isScalar(item.key) && item.key.value === field)?.key;
    return at([key, rule, document.contents].find((node) => isNode(node))?.range?.[0]);
  };
  return readRules(data ?? [], where, languageNames);
}
