// Tells a project's product from what surrounds it, by the names that folders usually have.

const SOURCE_TREES = new Set(['src', 'source', 'lib', 'app']);

const BUILD_OUTPUT = ['dist', 'build', 'out', 'target', 'coverage', 'storybook-static', 'tmp', 'temp'];
const DOCUMENTATION = ['doc', 'docs', 'example', 'examples', 'demo', 'demos', 'playground'];
const TOOLING = ['script', 'scripts', 'fixture', 'fixtures', 'bench', 'benchmark', 'benchmarks'];
const BORROWED = ['vendor', 'third_party', 'third-party', 'bower_components'];
const SURROUNDINGS = new Set([...BUILD_OUTPUT, ...DOCUMENTATION, ...TOOLING, ...BORROWED]);

/**
 * Whether a file, given relative to the project, is part of the product. The user vouches for the folder that they
 * `named`, so only what lies below it is questioned.
 */
export function isProduct(file: string, named: string): boolean {
  const segments = file.split('/');
  const firstUnnamed = named === '.' ? 0 : named.split('/').length;
  if (segments.slice(firstUnnamed).some((name) => name.startsWith('.') || name === 'node_modules')) return false;

  // Inside a source tree, `build` or `docs` is one more module.
  const sourceTree = segments.findIndex((name) => SOURCE_TREES.has(name));
  return !segments.slice(firstUnnamed, sourceTree).some((name) => SURROUNDINGS.has(name));
}
