// Compiles the parts of Allele's own Java that a Java project needs, with the compiler that is warm anyway.
import fs from 'node:fs';
import path from 'node:path';
import { javac } from './javac.ts';
import type { Jdk } from './jdk.ts';
import { compileOwn, type Javac, type OwnClasses, runtimeClasses } from './own-classes.ts';

function warmJavac(jdk: Jdk): Javac {
  return async ({ files, ...rest }) => {
    const sources = files.map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }));
    const { errors } = await javac(jdk, { ...rest, sources });
    if (errors.length > 0) throw new Error(`Allele's own Java does not compile: ${errors[0]!.message}`);
  };
}

export function warmRuntime(jdk: Jdk): Promise<string> {
  return runtimeClasses(jdk, warmJavac(jdk));
}

/** Gives the folder of classes for a folder of `runtime/java`. It may use the runtime. */
export async function ownJava(
  jdk: Jdk,
  name: string,
  { classPath = [], finish }: Pick<OwnClasses, 'classPath' | 'finish'> = {},
): Promise<string> {
  const all = [await warmRuntime(jdk), ...classPath];
  return compileOwn(jdk, { folder: path.join('runtime/java', name), classPath: all, javac: warmJavac(jdk), finish });
}
