// Turns a build's options for javac into those that Allele compiles with.
import path from 'node:path';
import type { Jdk } from '../jvm/jdk.ts';
import { holds } from './jars.ts';

/** Gates, and what only matters to a module or to a compiler's process. */
const DROPPED =
  /^(-Werror|-Xlint|-Xdoclint|-Xplugin|-Xep|-XDcompilePolicy|-J|--should-stop|--(patch-module|add-reads|module-\w+)=)/;
const DROPPED_WITH_VALUE = /^(-[dshp]|-encoding|--patch-module|--add-reads|--module-\w+)$/;
const OWN = ['-g', '-nowarn', '-Xlint:none', '-Xmaxerrs', '100000', '-XDshould-stop.ifError=FLOW'];
const PROCESSORS = 'META-INF/services/javax.annotation.processing.Processor';

export function compilerOptions(given: readonly string[], { major }: Jdk): string[] {
  const kept = given
    .filter(
      (option, at) =>
        !DROPPED.test(option) && !DROPPED_WITH_VALUE.test(option) && !DROPPED_WITH_VALUE.test(given[at - 1] ?? ''),
    )
    .map((option) => option.replace(/^((?:--add-exports=)?[\w.]+\/[\w.]+)=[\w.,]+$/, '$1=ALL-UNNAMED'))
    // The JDK's own classes are read far sooner than its record of each release.
    .map((option, at, all) => (option === '--release' && all[at + 1] === String(major) ? '-source' : option));
  // Joining strings through invokedynamic makes each reload slower. From Java 19 both ways evaluate in the same order.
  return [...OWN, ...kept, ...(major >= 19 ? ['-XDstringConcat=inline'] : [])];
}

/** Where javac would find processors on this class path. From Java 23 it looks only when asked to. */
export function processorPathIn(classPath: readonly string[], options: readonly string[], { major }: Jdk): string[] {
  if (options.includes('-proc:none') || (major >= 23 && !options.includes('-proc:full'))) return [];
  const holders = classPath.filter((entry) => holds(entry, PROCESSORS));
  // Lombok needs nothing else, and is then loaded once for all modules.
  return holders.every((jar) => /^lombok[-\d.]*\.jar$/.test(path.basename(jar))) ? holders : [...classPath];
}
