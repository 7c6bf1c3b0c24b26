import { defineConfig } from 'rolldown';

const external = /^(?![./]|[A-Za-z]:)/;
const shared = { platform: 'node', external, transform: { target: 'node20.19' } };

export default defineConfig([
  {
    ...shared,
    input: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
    output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  },
]);
