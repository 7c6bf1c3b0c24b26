// Hashes a file's tokens, method by method.
import { digest } from '../../digest.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import type { Gist, Outline } from '../../mutants/outline.ts';
import { membersOf, TOP_LEVEL } from './members.ts';
import { type Token, tokenize } from './tokens.ts';

const hashOf = (tokens: readonly Token[]): string =>
  digest(
    tokens
      .map(({ value }) => value)
      .join(' ')
      .replaceAll('\r\n', '\n'),
  );

export function gistOf({ text }: SourceText): Gist {
  return { hash: hashOf(tokenize(text).tokens) };
}

export function outlineOf({ text }: SourceText): Outline {
  const { tokens } = tokenize(text);
  const members = membersOf(tokens);
  const inParts = new Set<Token>();
  const parts = members.flatMap(({ body, definition, tokens: own }) => {
    if (!body) return [];
    const inside = own.filter(({ start }) => start > body.start);
    for (const token of inside) inParts.add(token);
    return { ...body, name: digest(definition, 5), hash: hashOf(inside) };
  });
  const frame = hashOf(tokens.filter((token) => !inParts.has(token)));
  const definitions = Object.fromEntries(members.map((member) => [member.definition, hashOf(member.tokens)]));
  return { frame, parts, definitions: { ...definitions, [TOP_LEVEL]: frame } };
}
