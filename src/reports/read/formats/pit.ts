// Reads PIT's `mutations.xml`. PIT mutates bytecode and gives only a line, so each edit to the source is worked out.
import { memoize } from '../../../memoize.ts';
import type { Finding, NamedTest, Reader } from '../reader.ts';
import type { Shown } from '../reprint.ts';
import type { SourceFile } from '../source-file.ts';
import { type Sources } from '../sources.ts';
import { changeOf, DERIVED } from './pit/change.ts';
import { decompileMutants } from './pit/decompiled.ts';
import { keyOf, parseMutations, type Mutation } from './pit/xml.ts';

export const pit: Reader = {
  recognise: ({ text }) =>
    /^(\s|<[?!][^>]*>)*<mutations[\s/>]/.test(text?.slice(0, 4000) ?? '') ? 'pitest' : undefined,

  async read({ text }, context) {
    const mutations = await parseMutations(text!);
    const { methods, notes } = await decompileMutants(mutations, context);
    const findings: Finding[][] = [];
    for (const [source, here] of groupBySource(mutations, context.sources)) {
      const derived = source.state ? undefined : (await import('./pit/derive.ts')).derive(source, here);
      const identityOf = identities(source);
      findings.push(
        here.map((mutation) => {
          const change = changeOf(mutation, source, methods.get(mutation), derived?.get(mutation));
          return { ...toFinding(mutation, source, change), identity: identityOf(mutation) };
        }),
      );
    }
    return { findings: findings.flat(), notes };
  },
};

function groupBySource(mutations: Mutation[], sources: Sources): Map<SourceFile, Mutation[]> {
  const find = memoize((name: string) => {
    const [file, folders] = [name.replace(/.*\//, ''), name.split('/').slice(0, -1)];
    // A Kotlin file need not lie in its package's folder.
    const declares = (text: string): boolean => /^\W?package\s+([^\s;]+)/m.exec(text)?.[1] === folders.join('.');
    return sources.search(name) ?? sources.search(file, declares) ?? sources.open(name);
  });
  const inOrder = mutations.toSorted((a, b) => (a.indexes[0] ?? 0) - (b.indexes[0] ?? 0));
  return Map.groupBy(inOrder, ({ mutatedClass, sourceFile }) =>
    find([...mutatedClass.split('.').slice(0, -1), sourceFile].join('/')),
  );
}

/** The same with and without the export. Ask in the order of the bytecode. */
function identities(source: SourceFile): (mutation: Mutation) => string {
  const turns = memoize(() => ({ count: 0 }));
  return ({ mutatedClass, mutatedMethod, methodDescription, mutator, description, lineNumber }) => {
    // The compiler numbers lambdas and anonymous classes.
    const what = [mutatedClass, mutatedMethod, methodDescription, mutator, description].join().replace(/\$\d+/g, '');
    const key = what + source.lineAt(lineNumber).slice(0, 400).replace(/\s/g, '');
    return `${key}\0${turns(key).count++}`;
  };
}

function toFinding(mutation: Mutation, source: SourceFile, change: Shown): Finding {
  const { mutator, description, status, nativeStatus, killingTest, killingTests, succeedingTests } = mutation;
  const killing = killingTest ? [testNamed(killingTest)] : testsIn(killingTests);
  const covering = testsIn(mutation.coveringTests || (succeedingTests && `${killingTests}|${succeedingTests}`));
  return {
    source,
    tests: { killing, covering },
    mutant: {
      nativeId: keyOf(mutation),
      mutatorName: mutator.replace(/.*\./, ''),
      // Not every viewer shows a caveat.
      description: change.caveat === DERIVED ? `${description} (derived edit)` : description,
      status,
      nativeStatus,
      testsCompleted: mutation.numberOfTestsRun,
      ...change,
    },
  };
}

function testsIn(list: string): NamedTest[] {
  return list.split('|').filter(Boolean).map(testNamed);
}

/** JUnit 5 gives `a.BTest.[engine:…]/[class:…]/[method:c()]`, and JUnit 4 `a.BTest.c(a.BTest)`. */
function testNamed(name: string): NamedTest {
  const file = /^([^[]+)\.\[engine:/.exec(name)?.[1] ?? /\(([\w.$]+)\)$/.exec(name)?.[1] ?? '';
  return { file, name };
}
