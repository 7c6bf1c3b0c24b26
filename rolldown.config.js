import { defineConfig } from 'rolldown';
import { page } from './web/rolldown.config.js';

const external = /^(?![./]|[A-Za-z]:)/;
const shared = { platform: 'node', external, transform: { target: 'node26' } };

export default defineConfig([
  page,
  {
    ...shared,
    input: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      'java-folder': 'src/runners/junit/folder-main.ts',
      plugin: 'src/plugins/api.ts',
      typecheck: 'src/languages/js/typecheck/main.ts',
    },
    output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  },
  // CommonJS, because `--require` is the one way into every Node process and thread.
  {
    ...shared,
    input: {
      preload: 'runtime/js/preload.ts',
      reaper: 'runtime/js/reaper.ts',
      'jest-host': 'runtime/js/jest/host.ts',
      'jest-worker': 'runtime/js/jest/worker.ts',
      'mocha-host': 'runtime/js/mocha/host.ts',
      'mocha-worker': 'runtime/js/mocha/worker.ts',
      'node-test-host': 'runtime/js/node-test/host.ts',
      'node-test-worker': 'runtime/js/node-test/worker.ts',
      'vitest-host': 'runtime/js/vitest/host.ts',
      'vitest-runner': 'runtime/js/vitest/runner.ts',
    },
    output: { dir: 'dist/runtime', format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: 'chunks/[name].cjs' },
  },
]);
