// Parses pieces of code apart from their file, in that file's dialect.
import path from 'node:path';
import { type Node, type ParseResult, parseSync } from 'oxc-parser';
import { withoutFlowTypes } from './flow.ts';
import { dialectOf } from './parse.ts';
import { type JsSite, programOf } from './sites.ts';

/** Lets a piece await, yield and return. */
const OPENING = 'async function* f() {';

/** The one expression that the code is, if it is one and ends in no comment. */
export function expressionIn(site: JsSite, code: string): Node | undefined {
  const [statement, ...more] = statementsIn(site, `(${code});`) ?? [];
  const outer = statement?.type === 'ExpressionStatement' && more.length === 0 ? statement.expression : undefined;
  return outer?.type === 'ParenthesizedExpression' ? outer.expression : undefined;
}

/** The statements that the code is, if it closes all that it opens and ends in no comment. */
export function statementsIn(site: JsSite, code: string): Node[] | undefined {
  const { errors, program } = read(site, `${OPENING}${code}}`, false);
  const [holder, ...more] = errors.length === 0 ? program.body : [];
  return holder?.type === 'FunctionDeclaration' && more.length === 0 ? holder.body?.body : undefined;
}

/** With the early errors, such as a name declared twice. `code` is a whole script. */
export function mistakesIn(site: JsSite, code: string): string[] {
  return read(site, code, true).errors.map(({ message }) => message.replace(/\.$/, ''));
}

function read(site: JsSite, code: string, showSemanticErrors: boolean): ParseResult {
  const { file, text, parsed = text, extension = path.extname(file) } = site.source;
  return parseSync(`script${extension}`, (parsed !== text && withoutFlowTypes(code)) || code, {
    lang: dialectOf(extension),
    sourceType: programOf(site).sourceType === 'module' ? 'module' : 'commonjs',
    preserveParens: true,
    showSemanticErrors,
  });
}
