// Finds the script elements of an HTML page, or of a Vue or Svelte component.
import { createRequire } from 'node:module';
import type * as Html from 'htmlparser2';
import type { Range, SourceText } from '../../mutants/mutant.ts';

export interface ScriptElement extends Range {
  /** The extension that a file in this script's dialect would have. */
  extension: string;
}

const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/(?:x-)?(?:javascript|ecmascript|babel|jsx))$/i;
const LANGUAGES = new Map([
  ...['js', 'jsx', 'ts', 'tsx'].map((name) => [name, `.${name}`] as const),
  ['javascript', '.js'],
  ['typescript', '.ts'],
]);

export function isPage(file: string): boolean {
  return /\.html?$/.test(file);
}

export function isComponent(file: string): boolean {
  return /\.(?:vue|svelte)$/.test(file);
}

/** The ranges are those of the code between the tags. */
export function scriptElements({ file, text }: SourceText): ScriptElement[] {
  const { Parser }: typeof Html = createRequire(import.meta.url)('htmlparser2');
  const scripts: ScriptElement[] = [];
  const open: string[] = [];
  let current: ScriptElement | undefined;

  /** Svelte's `{…}` can hide the end of a tag from an HTML parser, so a script in the first column counts too. */
  const isComponentsOwn = (offset: number): boolean =>
    open.length === 0 || (text[offset - 1] === '\n' && !open.includes('template') && !open.includes('svelte:head'));

  const parser: Html.Parser = new Parser(
    {
      onopentag(name, attributes) {
        const isCode = name === 'script' && (isPage(file) || isComponentsOwn(parser.startIndex));
        const extension = isCode ? extensionFor(attributes, file) : undefined;
        const start = parser.endIndex + 1;
        current = extension === undefined ? undefined : { start, end: start, extension };
        open.push(name);
      },
      ontext() {
        if (current) current.end = parser.endIndex + 1;
      },
      onclosetag() {
        if (current && text.slice(current.start, current.end).trim() !== '') scripts.push(current);
        current = undefined;
        open.pop();
      },
    },
    { decodeEntities: false, recognizeSelfClosing: isComponent(file) },
  );
  parser.end(text);
  return scripts;
}

function extensionFor(
  { src, type = '', lang = 'js' }: Partial<Record<string, string>>,
  file: string,
): string | undefined {
  if (src !== undefined || !SCRIPT_TYPE.test(type.trim())) return undefined;
  return isPage(file) ? '.js' : LANGUAGES.get(lang);
}
