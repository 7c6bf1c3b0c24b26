// The hash from which a language builds its sites' fingerprints, one node at a time.

export const NO_FINGERPRINT = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

export function mixText(fingerprint: number, text: string): number {
  let mixed = fingerprint;
  for (let index = 0; index < text.length; index++) mixed = Math.imul(mixed ^ text.charCodeAt(index), FNV_PRIME);
  return mixed;
}

export function withChild(fingerprint: number, child: number): number {
  return Math.imul(((fingerprint << 5) | (fingerprint >>> 27)) ^ child, FNV_PRIME);
}
