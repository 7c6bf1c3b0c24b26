// Cuts a class file down to one method, so that decompiling a mutant takes no longer in a large class.

/** The bytes after the tag of each kind of constant but text. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const TEXT = 1;

/** Gives nothing if the class lacks the method, or is damaged. `signature` is a name and a descriptor. */
export function withOnlyMethod(bytes: Buffer, signature: string): Buffer | undefined {
  let at = 8;
  const short = (): number => bytes.readUInt16BE((at += 2) - 2);
  const skip = (count: number): void => void (at += count);
  const texts: string[] = [];

  function member(): { name: string; bytes: Buffer } {
    const start = at;
    skip(2);
    const name = `${texts[short()]}${texts[short()]}`;
    for (let attributes = short(); attributes > 0; attributes--) skip(6 + bytes.readUInt32BE(at + 2));
    return { name, bytes: bytes.subarray(start, at) };
  }

  try {
    for (let index = 1, count = short(); index < count; index++) {
      const tag = bytes.readUInt8(at++);
      const size = tag === TEXT ? short() : CONSTANT_SIZES[tag]!;
      if (tag === TEXT) texts[index] = bytes.toString('utf8', at, at + size);
      else if (size === 8) index++;
      skip(size);
    }
    skip(6);
    skip(2 * short());
    Array.from({ length: short() }, member);
    const head = bytes.subarray(0, at);
    const method = Array.from({ length: short() }, member).find(({ name }) => name === signature);
    return method && withoutLambdas(Buffer.concat([head, Buffer.from([0, 1]), method.bytes, bytes.subarray(at)]));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The bodies of lambdas are methods too, and are gone. With their factory misspelt, the decompiler seeks none. */
function withoutLambdas(bytes: Buffer): Buffer {
  const factory = bytes.indexOf('java/lang/invoke/LambdaMetafactory');
  if (factory >= 0) bytes.write('J', factory);
  return bytes;
}
