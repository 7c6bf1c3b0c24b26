// The words of a test file's framework and of its assertion library.
import { enclosed } from '../../../suggest/spelling.ts';
import type { TestFile } from './test-file.ts';

export interface Assertions {
  /** `depth` is 0 for a primitive, 1 for a structure, and 2 for one in which `undefined` counts. */
  equal(actual: string, expected: string, depth: number): string;
  /** `code` is a function. */
  throws(code: string, message: string): string;
  rejects(code: string, message: string): string;
}

const uses = ({ home }: TestFile, name: string): boolean => new RegExp(`(?<![\\w.$])${name}[(.]`).test(home.model);

/** A name that the runner provides, either as a global or from its package. */
function runnersOwn(file: TestFile, name: string): string {
  const { runner, model, text } = file.home;
  const from =
    runner === 'node-test'
      ? 'node:test'
      : runner === 'vitest'
        ? runner
        : /['"](@jest\/globals|mocha)['"]/.exec(model)?.[1];
  const isThere = file.names.has(name) || (text !== '' && uses(file, name));
  return isThere || !from ? name : file.fromPackage(from, name);
}

export function testFunction(file: TestFile): string {
  const name = uses(file, 'it') || (file.home.runner === 'mocha' && !uses(file, 'test')) ? 'it' : 'test';
  return runnersOwn(file, name);
}

export function assertionsOf(file: TestFile): Assertions {
  const { runner, model } = file.home;
  const call = (callee: string, ...items: string[]): string =>
    items.length === 1 ? `${callee}(${items[0]})` : enclosed(`${callee}(`, items, ')', file.indent);
  const assert = (): string =>
    file.names.has('assert') && uses(file, 'assert')
      ? 'assert'
      : file.fromPackage('node:assert', file.isModule ? 'default' : '*', 'assert');
  const pattern = (message: string): string =>
    `/${JSON.stringify(message)
      .slice(1, -1)
      .replaceAll(/\\[^]|[$()*+./?[\]^{|}]/g, (piece) =>
        piece === '\\"' ? '"' : piece.length > 1 ? piece : `\\${piece}`,
      )}/`;
  const plain: Assertions = {
    equal: (actual, expected, depth) =>
      call(`${assert()}.${depth > 0 ? 'deepStrictEqual' : 'strictEqual'}`, actual, expected),
    throws: (code, message) => call(`${assert()}.throws`, code, pattern(message)),
    rejects: (code, message) => `await ${call(`${assert()}.rejects`, code, pattern(message))}`,
  };

  const isChai = /\)\s*\.to\./.test(model);
  if (isChai) {
    const expect = (code: string): string =>
      call(
        file.names.has('expect') || file.home.text !== '' || runner === 'vitest'
          ? runnersOwn(file, 'expect')
          : file.fromPackage('chai', 'expect'),
        code,
      );
    const deep = model.includes('.eql(') ? 'eql' : 'deep.equal';
    return {
      ...plain,
      equal: (actual, expected, depth) => call(`${expect(actual)}.to.${depth > 0 ? deep : 'equal'}`, expected),
      throws: (code, message) => call(`${expect(code)}.to.throw`, file.quoted(message)),
    };
  }
  if (!/^(?:jest|vitest)$/.test(runner) || (uses(file, 'assert') && !uses(file, 'expect'))) return plain;
  const expect = (code: string): string => call(runnersOwn(file, 'expect'), code);
  return {
    equal: (actual, expected, depth) =>
      call(`${expect(actual)}.${['toBe', 'toEqual', 'toStrictEqual'][depth]}`, expected),
    throws: (code, message) => call(`${expect(code)}.toThrow`, file.quoted(message)),
    rejects: (code, message) => `await ${call(`${expect(code)}.rejects.toThrow`, file.quoted(message))}`,
  };
}
