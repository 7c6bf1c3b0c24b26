// The tools whose reports can be read: where each leaves them, and what marv calls it.

export interface Framework {
  title: string;
  /** Its name in marv's exports, where that is not its key. */
  marvName?: string;
  language: string;
  /** Globs, from a project's folder. */
  places: string[];
  /** The part of a report's path that differs from run to run. Of such reports, a search takes the newest. */
  run?: RegExp;
  /** The part of a report's path below the folder that the tool ran in, where that is sure. */
  below?: RegExp;
  /** No file with another extension is read for it. */
  extensions?: string[];
  /** The keys of its section in `.marv.yml`, with their usual values. The first leads to the report. */
  keys?: Record<string, string>;
  /** The key that names its source root. */
  sourceKey?: string;
}

const table = {
  allele: { title: 'Allele', language: 'JS, TS, Java, Clojure', places: ['.allele/out/report.json'] },
  'stryker-js': {
    title: 'StrykerJS',
    language: 'JS, TS',
    places: ['reports/mutation/mutation.{json,html}'],
    run: /(?<=\/mutation\.)(json|html)$/,
    extensions: ['js', 'jsx', 'cjs', 'mjs', 'ts', 'tsx', 'cts', 'mts', 'vue', 'svelte', 'html'],
    keys: { 'mte-json': 'reports/mutation/mutation.json' },
  },
  'stryker-net': {
    title: 'Stryker.NET',
    language: 'C#',
    places: ['StrykerOutput/*/reports/mutation-report.{json,html}'],
    run: /[^/]+\/reports\/mutation-report\.(json|html)$/,
    extensions: ['cs'],
    keys: { 'mte-json': 'StrykerOutput' },
  },
  stryker4s: {
    title: 'Stryker4s',
    language: 'Scala',
    places: ['target/stryker4s-report*/{,*/}report.json'],
    run: /(?<=\/stryker4s-report).+$/,
    extensions: ['scala'],
    keys: { 'mte-json': 'target/stryker4s-report' },
  },
  infection: {
    title: 'Infection',
    language: 'PHP',
    places: ['{,build/}infection{,-log}.{json,html}'],
    run: /(?<=\/infection)(-log)?\.(json|html)$/,
    extensions: ['php'],
    keys: { 'mte-json': 'infection.html' },
  },
  mull: {
    title: 'Mull',
    marvName: 'Mull',
    language: 'C, C++',
    places: ['{mull*,+([0-9])}.json'],
    run: /(?<=\/)\d{10}\.json$/,
    extensions: ['c', 'cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'hxx'],
    keys: { 'mte-json': 'mull.json' },
  },
  pitest: {
    title: 'PIT',
    marvName: 'Pitest',
    language: 'Java, Kotlin',
    places: ['target/pit-reports/{,*/}mutations.xml', 'build/reports/pitest/{,*/}mutations.xml'],
    run: /(?<=\/)(\d{12}\/)?mutations\.xml$/,
    below: /\/(target\/pit-reports|build\/reports\/pitest)\/([^/]+\/)?[^/]+$/,
    extensions: ['java', 'kt', 'scala', 'groovy'],
    keys: {
      'xml-path': 'target/pit-reports/mutations.xml',
      'src-code-path': 'src/main/java',
      'src-class-path': 'target/classes',
      'mut-class-path': 'target/pit-reports/export',
    },
    sourceKey: 'src-code-path',
  },
  'mutest-rs': {
    title: 'mutest-rs',
    language: 'Rust',
    places: ['target/mutest/json/{,*/,*/*/,*/*/*/}mutations.json'],
    below: /\/target\/mutest\/json\/.+$/,
    extensions: ['rs'],
    keys: { 'json-dir': 'target/mutest/json', src: '.' },
    sourceKey: 'src',
  },
  'cargo-mutants': {
    title: 'cargo-mutants',
    language: 'Rust',
    places: ['mutants.out/outcomes.json'],
    below: /\/mutants\.out(\.old)?\/[^/]+$/,
    extensions: ['rs'],
    keys: { 'mutants-out-dir': 'mutants.out', 'test-work-dir': '.' },
    sourceKey: 'test-work-dir',
  },
  'cosmic-ray': {
    title: 'Cosmic Ray',
    language: 'Python',
    places: ['*.sqlite'],
    extensions: ['py'],
    keys: { 'sqlite-path': 'session.sqlite', 'cr-work-dir': '.' },
    sourceKey: 'cr-work-dir',
  },
  'go-mutesting': {
    title: 'go-mutesting',
    language: 'Go',
    places: ['report.json'],
    extensions: ['go'],
    keys: { 'json-report': 'report.json' },
  },
  major: {
    title: 'Major',
    marvName: 'Major',
    language: 'Java',
    places: ['mutants.log'],
    extensions: ['java'],
    keys: { 'output-dir': '.', 'src-dir': 'src' },
    sourceKey: 'src-dir',
  },
  mutant: {
    title: 'mutant',
    language: 'Ruby',
    places: ['.mutant/results/*.json'],
    run: /(?<=\/results\/)[\da-f-]{36}\.json$/,
    below: /\/\.mutant\/results\/[^/]+$/,
    extensions: ['rb'],
    keys: { 'results-dir': '.mutant/results', 'root-dir': '.' },
    sourceKey: 'root-dir',
  },
  mewt: { title: 'Mewt', language: 'several', places: ['mewt.sqlite'], keys: { 'sqlite-path': 'mewt.sqlite' } },
  generic: {
    title: 'marv',
    language: 'any',
    places: [],
    keys: { 'marv-json': '.marv/mutations.json', 'src-dir': '.' },
    sourceKey: 'src-dir',
  },
} satisfies Record<string, Framework>;

/** Also the name of the tool's section in `.marv.yml`. */
export type FrameworkKey = keyof typeof table;

export const frameworks: Record<FrameworkKey, Framework> = table;
export const frameworkKeys = Object.keys(table) as FrameworkKey[];

export function marvNameOf(key: FrameworkKey): string {
  return frameworks[key].marvName ?? key;
}

/** By its key or its title, in any case and with any punctuation. */
export function frameworkNamed(name: string): FrameworkKey | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  return frameworkKeys.find((key) => [key, frameworks[key].title].map(plain).includes(plain(name)));
}
