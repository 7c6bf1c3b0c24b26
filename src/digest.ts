// Short hashes, the same on every machine.
import { hash } from 'node:crypto';

export function digest(content: string | Buffer, length = 12): string {
  return hash('sha256', content, 'hex').slice(0, length);
}
