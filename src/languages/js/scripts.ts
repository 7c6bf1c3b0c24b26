// Splits a file into its scripts: one for a file of code, and any number for a page or a component.
import path from 'node:path';
import type { Range, SourceText } from '../../mutants/mutant.ts';
import { isComponent, isPage, scriptElements } from './markup.ts';
import { parse, type Syntax } from './parse.ts';

/** Its text has the file's offsets: what comes before the script is blank, and what comes after it is cut off. */
export interface Script extends SourceText, Range, Syntax {
  extension: string;
}

/** Ends the blank part. Whatever is put after a script's leading comments thus lands inside its element. */
const FENCE = '/**/';

export function scriptsOf(source: SourceText): Script[] {
  const { file, text } = source;
  if (!isPage(file) && !isComponent(file)) {
    return [{ file, text, start: 0, end: text.length, extension: path.extname(file), ...parse(source) }];
  }
  return scriptElements(source).map((element) => {
    const blank = text.slice(0, element.start - FENCE.length).replaceAll(/[^\r\n]/g, ' ');
    const alone = { file, text: blank + FENCE + text.slice(element.start, element.end) };
    return { ...alone, ...element, ...parse(alone, element.extension) };
  });
}
