import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { mutate } from '../../src/plugins/api.ts';
import { loadPlugins } from '../../src/plugins/load.ts';
import { createProject, mutantsIn, repository } from '../project.ts';
import { needProgram } from '../system.ts';
import { changesIn, rule, sorted } from './scan.ts';

const inClass = (members) => `import java.util.*; import java.util.logging.*; class A { ${members} }`;

test('the filters take noise, and leave whatever can change a result, state or an error', async (context) => {
  needProgram(context, 'javac');
  const text = inClass(`
    static final Logger LOG = Logger.getLogger(A.class.getName());
    @interface Generated {}
    int n;
    void logs(int a, List<String> b, Exception e) {
      LOG.info("first" + (a + 10));
      if (LOG.isLoggable(Level.FINE)) LOG.fine(b.toString());
      LOG.info(b.remove(20));
      LOG.info(Integer.toString(n++));
      LOG.info(b.toString() + a * n);
      if (b != null) LOG.info(b.toString());
      e.printStackTrace();
    }
    void asserts(int a, List<String> b) { assert a > 30; assert b.remove("kept"); }
    void reserves(int a, List<String> b) {
      Object c = new ArrayList<String>(b.size() * 40), d = new StringBuilder(b.size() + 50);
      Object e = new java.util.concurrent.ArrayBlockingQueue<String>(60);
    }
    void repeats(int a, double b) { a = a * 1; a = a + 0; b = b + 0; }
    @Generated void made(int a) { n = a - n; }`);
  const operators = ['java/arithmetic', 'java/call', 'java/condition', 'java/increment', 'java/number', 'java/string'];
  expect(await sorted(text, { file: 'A.java', operators })).toMatchInlineSnapshot(`
    {
      "assertions": [
        "a > 30 → true",
        "a > 30 → false",
        "30 → 31",
      ],
      "capacity": [
        "b.size() * 40 → b.size() / 40",
        "40 → 41",
        "50 → 51",
      ],
      "generated": [
        "a - n → a + n",
      ],
      "logging": [
        "LOG.info("first" + (a + 10)); → ;",
        ""first" → """,
        "a + 10 → a - 10",
        "10 → 11",
        "LOG.isLoggable(Level.FINE) → true",
        "LOG.isLoggable(Level.FINE) → false",
        "LOG.fine(b.toString()); → {}",
        "LOG.info(b.toString() + a * n); → ;",
        "b != null → false",
        "LOG.info(b.toString()); → {}",
        "e.printStackTrace(); → ;",
      ],
      "no-op": [
        "a * 1 → a / 1",
        "a + 0 → a - 0",
      ],
      "run": [
        "LOG.info(b.remove(20)); → ;",
        "20 → 21",
        "LOG.info(Integer.toString(n++)); → ;",
        "n++ → n--",
        "a * n → a / n",
        "b != null → true",
        "b.remove("kept") → true",
        "b.remove("kept") → false",
        ""kept" → """,
        "b.size() + 50 → b.size() - 50",
        "60 → 61",
        "1 → 2",
        "0 → 1",
        "b + 0 → b - 0",
        "0 → 1",
      ],
    }
  `);
});

test('a rule’s descriptor picks the overload, and a rewrite that does not fit is unviable', async (context) => {
  needProgram(context, 'javac');
  const project = createProject({
    'rules.yaml': [
      rule('x/object', 'java.util.Collection', 'add', 'call remove(Ljava/lang/Object;) with 0'),
      rule('x/long', 'java.lang.StringBuilder', 'reverse', 'call append(J) with 0'),
      rule('x/null', 'java.lang.StringBuilder', 'reverse', 'call append(Ljava/lang/String;) with null'),
      rule('x/generic', 'java.util.Optional', 'get', 'call orElse(Ljava/lang/Object;) with null'),
      rule('x/missing', 'java.util.Optional', 'get', 'rename get->take'),
      rule('x/other-type', 'java.util.List', 'size', 'remove'),
    ].join(''),
    'A.java': inClass(`String f(List<Integer> a, StringBuilder b, Optional<String> c) {
      return "" + a.add(1) + b.reverse() + c.get() + a.size() + b.length(); }`),
  });
  expect(await changesIn(project, ['A.java'], { plugins: ['rules.yaml'], operators: ['x'] })).toEqual([
    'a.add(1) → a.remove(Integer.valueOf(0))',
    'b.reverse() → b.append(0L)',
    'b.reverse() → b.append((java.lang.String) null)',
    'c.get() → c.orElse(null)',
    expect.stringMatching(/^c\.get\(\) → c\.take\(\) \(unviable: cannot find symbol/),
    'a.size() → a (unviable: the object is java.util.List<java.lang.Integer>, where the call gives int)',
  ]);
});

test('the example plugin sees types, and the compiler refuses what does not fit', async (context) => {
  needProgram(context, 'javac');
  const [{ operators }] = await loadPlugins({ root: repository, plugins: ['examples/plugins/plus-one-java.ts'] });
  expect(await mutate(operators[0], 'class B { byte a = 127; long b = 1L * 0x10; }')).toEqual([
    expect.stringMatching(/^unviable: .*lossy conversion/),
    'class B { byte a = 127; long b = 1L * 17; }',
  ]);
  const twice = {
    ...operators[0],
    kinds: ['ExpressionStatement'],
    changes: () => [{ label: 'twice', replacement: 'a++; a++; // again' }],
  };
  expect(await mutate(twice, 'class B { void f(int a) { if (a > 0) a++; } }')).toEqual([
    'class B { void f(int a) { if (a > 0) { a++; a++; // again\n } } }',
  ]);
});

test('the example for Mutiny finds the steps that no test needs', { timeout: 180_000 }, async (context) => {
  needProgram(context, 'mvn');
  const project = createProject({}, { packages: {} });
  for (const entry of ['package.json', 'node_modules']) fs.rmSync(path.join(project.root, entry), { recursive: true });
  fs.cpSync(path.join(repository, 'examples/mutiny'), project.root, { recursive: true });
  const { report, stdout } = await project.allele();
  expect(mutantsIn(report).map(({ status, replacement }) => `${status} ${replacement}`)).toEqual([
    'Killed counts.select().first(Long.MAX_VALUE)',
    'Survived names.select().first(Long.MAX_VALUE)',
    'Survived names.select().first(Long.MAX_VALUE)',
    'Killed count.onFailure().transform(java.util.function.Function.identity())',
    'Survived names.onFailure().transform(java.util.function.Function.identity())',
  ]);
  expect(stdout).toContain('no test gives brands() the same item twice');
  expect(stdout).toContain('no test has a failure for `.onFailure().recoverWithCompletion(…)` in untilFailure()');
});
