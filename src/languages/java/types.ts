// Questions about types, and how to write their names and their zeros.
import type { JavaType } from './facts.ts';

export const STRING = 'java.lang.String';

const ZEROS: Readonly<Record<string, string>> = {
  byte: '(byte) 0',
  short: '(short) 0',
  char: "'\\0'",
  int: '0',
  long: '0L',
  float: '0.0f',
  double: '0.0',
};
const BOX = /^java\.lang\.(Boolean|Byte|Short|Char(?=acter$)|Int(?=eger$)|Long|Float|Double)(acter|eger)?$/;

export function isPrimitive(type: JavaType | undefined): boolean {
  return type !== undefined && (type.name === 'boolean' || Object.hasOwn(ZEROS, type.name));
}

/** The primitive type that it is or holds, or else `''`. */
export function unboxed(type: JavaType | undefined): string {
  return isPrimitive(type) ? type!.name : (BOX.exec(type?.classes[0] ?? '')?.[1]!.toLowerCase() ?? '');
}

export function zeroOf(type: JavaType | undefined): string | undefined {
  return ZEROS[unboxed(type)];
}

export const isNumber = (type: JavaType | undefined): boolean => zeroOf(type) !== undefined;
export const isFloating = (type: JavaType | undefined): boolean => /^(float|double)$/.test(unboxed(type));
/** A constant `int` may stand for one of these, and no other `int` may. */
export const isNarrow = (type: JavaType | undefined): boolean => /^(byte|short|char)$/.test(unboxed(type));

/** The class's simple name if the file imports it by name, or else its full one. */
export function spelling(text: string, name: string): string {
  return text.includes(`import ${name};`) ? name.slice(name.lastIndexOf('.') + 1) : name;
}
