import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { edits, mutants, projectWith } from './reading.ts';

test('cargo-mutants counts code points, and a byte-order mark', async () => {
  const project = projectWith({}, { '.': 'cargo-mutants' });
  const loaded = await project.readOne();
  expect(edits(loaded)).toEqual([
    'Survived: pub fn open(closed: bool) -> bool { «!closed→true» }',
    'Survived: pub fn open(closed: bool) -> bool { «!closed→false» }',
    'Survived: pub fn open(closed: bool) -> bool { «!→»closed }',
    'Killed: «let width = "é😀".len() + extra;\r\n    width→0»',
    'Killed: «let width = "é😀".len() + extra;\r\n    width→1»',
    'Killed: let width = "é😀".len() «+→-» extra;',
    'Killed: let width = "é😀".len() «+→*» extra;',
    'CompileError: «Coin→Default::default()»',
  ]);

  project.remove('src');
  const quoted = await project.readOne();
  expect(edits(quoted)).toEqual(edits(loaded).map((edit) => edit.replace('\r', '')));
  expect(quoted.report.files['src/lib.rs'].sourceState).toBe('partial');
  expect(mutants(quoted).map(({ id }) => id)).toEqual(mutants(loaded).map(({ id }) => id));
});

test('cargo-mutants with no baseline, stopped early, loses no mutant', async () => {
  const project = projectWith({}, { '.': 'cargo-mutants' });
  const { outcomes } = JSON.parse(project.read('mutants.out/outcomes.json'));
  project.write('mutants.out/outcomes.json', JSON.stringify({ outcomes: outcomes.slice(1, 3) }));
  const statuses = mutants(await project.readOne()).map(({ status }) => status);
  expect(statuses).toEqual(['Survived', 'Survived', ...Array(6).fill('Pending')]);
});

test('the earliest cargo-mutants is judged by its last phase', async () => {
  const mutation = { file: 'src/lib.rs', line: 2, function: 'f', return_type: '-> bool', replacement: 'true' };
  const outcome = (phase, cargo_result) => ({
    scenario: { Mutant: { mutation } },
    phase_results: [{ phase, cargo_result }],
  });
  const outcomes = [outcome('Check', 'Failure'), outcome('Test', 'Failure'), outcome('Test', 'Success')];
  const loaded = await projectWith({ 'old.json': { outcomes: [{ scenario: 'SourceTree' }, ...outcomes] } }).readOne(
    'old.json',
  );
  expect(mutants(loaded).map(({ status }) => status)).toEqual(['CompileError', 'Killed', 'Survived']);
  expect(mutants(loaded)[0].description).toBe('replace f -> bool with true');
});

test('Cosmic Ray gives the same edits with its source, with a changed one, and with none', async () => {
  const project = projectWith({}, { '.': 'cosmic-ray' });
  const expected = [
    'Survived: OPEN = «True→False»',
    'Killed: text = "é😀" if «not closed→not not closed» else ""',
    'Killed: text = "é😀" if «not→» closed else ""',
    'Killed: for letter in «name→[]»:',
    'Survived: while «True→not True»:',
    'Survived: while «True→False»:',
    'Timeout: if «done→not done»:',
    'Timeout: «break→continue»',
  ];
  const whole = await project.readOne();
  expect([edits(whole), whole.notes]).toEqual([expected, []]);
  project.write('till.py', `import os\n${project.read('till.py')}`);
  const changed = await project.readOne();
  expect([edits(changed), changed.notes]).toEqual([expected, [expect.stringContaining('has changed since the run')]]);
  project.remove('till.py');
  expect(edits(await project.readOne())).toEqual(expected);
  expect(fs.readdirSync(project.root).filter((name) => name.startsWith('session'))).toEqual(['session.sqlite']);
});

test('go-mutesting’s edits are found in the whole files, whatever gofmt did to them', async () => {
  const source = 'package a\r\n\r\nfunc f(xs []int) {\r\n  s:="é"\r\n  for range xs {\r\n    n = n+1\r\n  }\r\n}\r\n';
  const formatted = 'package a\n\nfunc f(xs []int) {\n\ts := "é"\n\tfor range xs {\n\t\tn = n + 1\n\t}\n}\n';
  const entry = (from, to) => ({
    processOutput: 'FAIL "a.go.0" with checksum 0a1b\n',
    mutator: {
      mutatorName: 'op',
      originalFilePath: './a.go',
      originalSourceCode: source,
      mutatedSourceCode: formatted.replace(from, to),
    },
  });
  const lists = { escaped: [entry('n + 1', 'n - 1')], killed: [entry('xs {\n', 'xs {\n\t\tbreak\n')], errored: null };
  const loaded = await projectWith({ 'report.json': { stats: { skippedCount: 2 }, ...lists } }).readOne();
  expect(edits(loaded)).toEqual(['Killed: «    →\t\tbreak\r\n\t\t»n = n+1', 'Survived: n = n«+→ - »1']);
  expect(loaded).toMatchObject({ tool: 'go-mutesting', notes: [expect.stringContaining('Skipped mutants (2)')] });
});

test('Infection’s plain log is told from go-mutesting’s, and read by its diffs', async () => {
  const mutator = { mutatorName: 'Plus', originalFilePath: 'src/A.php', originalStartLine: 3, mutatedSourceCode: '' };
  const originalSourceCode = '<?php\nfunction f($a) {\n  return $a+1; // +\n}\n';
  const diff = '--- Original\n+++ New\n@@ @@\n {\n-    return $a + 1;\n+    return $a - 1;\n }\n';
  const log = { stats: {}, escaped: [], uncovered: [{ mutator: { ...mutator, originalSourceCode }, diff }] };
  const loaded = await projectWith({ 'infection.json': log }).readOne();
  expect([loaded.tool, edits(loaded)]).toEqual(['Infection', ['NoCoverage: return $a«+→ - »1; // +']]);
});

test('Major: repeats are told apart by offset or by turn, and statuses join by id', async () => {
  const source =
    'package p;\nclass A {\n  int f(int a) { return a>0 ? a>0 ? 0 : 1 : 0; }\n  void g() { h("a:b", 0x1B); }\n}\n';
  const log = [
    `1:ROR:>(int,int):>=(int,int):p.A@f(int):3:${source.lastIndexOf('>')}:a > 0 |==> a >= 0`,
    '2:ROR:>(int,int):!=(int,int):p.A@f:3:a > 0 |==> a != 0',
    '3:ROR:>(int,int):!=(int,int):p.A@f:3:a > 0 |==> a != 0',
    '4:STD:<CALL>:<NO-OP>:p.A$B:4:h("a:b", 27) |==> <NO-OP>',
    '5:LVR:0:POS:p.A@f:3:0 |==> 1',
  ];
  const project = projectWith({
    'mutants.log': `\uFEFF${log.join('\r\n')}\r\n`,
    'details.csv': 'MutantNo,[FAIL | TIME | EXC | LIVE | UNCOV]\r\n3,LIVE\r\n1,EXC\r\n4,TIME\r\n5,FAIL\r\n',
    'src/main/java/p/A.java': source,
    'mutants/1/p/A.java': 'a mutated copy',
  });
  const loaded = await project.readOne();
  expect(edits(loaded)).toEqual([
    'Killed: «int f(int a) { return a>0 ? a>0 ? 0 : 1 : 0; }→?»',
    'NoCoverage: int f(int a) { return «a>0→a != 0» ? a>0 ? 0 : 1 : 0; }',
    'Killed: int f(int a) { return a>0 ? «a>0→a >= 0» ? 0 : 1 : 0; }',
    'Survived: int f(int a) { return a>0 ? «a>0→a != 0» ? 0 : 1 : 0; }',
    'Timeout: void g() { «h("a:b", 0x1B)→»; }',
  ]);
  expect(mutants(loaded)[0]).toMatchObject({
    description: 'Replaced `0` with `1`',
    caveat: expect.stringContaining('cannot be pinned'),
  });
});

test('mutest-rs: each substitution is made at its own place', async () => {
  const span = (begin, end) => ({ path: 'src\\lib.rs', begin, end });
  const subst = (kind, where, replacement) => ({ location: { kind, span: where }, substitute: { replacement } });
  const mutation = (mutation_id, ...substs) => ({
    mutation_id,
    mutation_op: 'op',
    display_name: '',
    origin_span: span([1, 1], [1, 2]),
    substs,
  });
  const list = [
    mutation(1, subst('insert_before', span([2, 5], [2, 17]), 'let a = 0;')),
    mutation(2, subst('replace', span([2, 15], [2, 16]), 'a'), subst('replace', span([2, 12], [2, 13]), 'b')),
  ];
  const matrix = { overall_detections: '-D', test_detections: ['--', '-D'] };
  const project = projectWith({
    'src/lib.rs': 'fn f(a: u8, b: u8) {\n    g("😀", a, b);\n}\n',
    'target/mutest/json/a/lib/mutations.json': { format_version: 1, mutations: list },
    'target/mutest/json/a/lib/evaluation.json': {
      tests: [{ name: 'one' }, { name: 'two' }],
      mutation_runs: [{ mutation_detection_matrix: matrix }],
    },
  });
  const loaded = await project.readOne();
  expect(edits(loaded)).toEqual(['Survived: «→let a = 0;\n    »g("😀", a, b);', 'Killed: g("😀", «a, b→b, a»);']);
  expect(loaded.report.testFiles[''].tests).toEqual([{ id: mutants(loaded)[1].killedBy[0], name: 'two' }]);
  project.remove('target/mutest/json/a/lib/evaluation.json');
  expect(mutants(await project.readOne()).map(({ status }) => status)).toEqual(['Pending', 'Pending']);
});

test('mutant: a reprinted change is found past comments and layout, and control runs are left out', async () => {
  const source = "class A\n  def f(a)\n    # a > 1\n\n    log('x') if a\n    a > 1\n  end\n\n  def g(a) = a > 1\nend\n";
  const reprinted = 'def f(a)\n  if a\n    log("x")\n  end\n  a > 1\nend';
  const result = (mutation_type, from, to, isolation_result) => ({
    mutation_result: {
      mutation_type,
      mutation_identification: to,
      mutation_source: reprinted.replace(from, to),
      isolation_result,
    },
  });
  const coverage_results = [
    result('neutral', '', '', {}),
    result('noop', '', '', {}),
    result('evil', '>', '>=', { timeout: null, process_status: { exitstatus: 0 }, value: { passed: true } }),
    result('evil', '"x"', 'nil', { timeout: 1.5 }),
    result('evil', /if a[^]*?end/, 'raise', { process_status: { exitstatus: null } }),
  ];
  const subject = {
    identification: 'A#f:/ci/lib/a.rb:2',
    source_path: '/ci/lib/a.rb',
    source: reprinted,
    coverage_results,
  };
  const loaded = await projectWith({
    'lib/a.rb': source,
    '.mutant/results/run.json': { subject_results: [subject] },
  }).readOne();
  expect(Object.keys(loaded.report.files)).toEqual(['lib/a.rb']);
  expect(edits(loaded)).toEqual([
    'RuntimeError: «def f(a)→raise»',
    "Timeout: log(«'x'→nil») if a",
    'Survived: a «>→>=» 1',
  ]);
  expect(mutants(loaded)[0].original).toBe('if a\n  log("x")\nend');
});

test('Mewt: offsets are bytes, a path may have versions, and what is still in the write-ahead log counts', async () => {
  const project = projectWith({});
  const text = '\uFEFFlet é = "😀"; a + b;\r\n// and enough text to be decoded in one piece';
  const live = path.join(project.scratch, 'live.sqlite');
  const database = new DatabaseSync(live);
  database.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE targets (id, path, text);
    CREATE TABLE mutants (id, target_id, byte_offset, old_text, new_text, mutation_slug);
    CREATE TABLE outcomes (mutant_id, status, duration_ms);
    INSERT INTO targets VALUES (1, 'a.rs', '!x'), (2, 'a.rs', '${text}');
    INSERT INTO mutants VALUES (1, 1, 0, '!x', 'x', 'NEW'), (2, 2, ${Buffer.from(text).indexOf('+')}, '+', '-', 'AOS');
    INSERT INTO outcomes VALUES (2, 'Uncaught', 5);`);
  for (const suffix of ['', '-wal']) fs.copyFileSync(live + suffix, path.join(project.root, `mewt.sqlite${suffix}`));
  database.close();
  const loaded = await project.readOne();
  expect(edits(loaded)).toEqual(['Survived: let é = "😀"; a «+→-» b;', 'Pending: «!x→x»']);
  expect(Object.keys(loaded.report.files)).toEqual(['a.rs', 'a (2).rs']);
});
