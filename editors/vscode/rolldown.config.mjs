export default {
  input: 'extension.ts',
  platform: 'node',
  external: ['vscode'],
  output: { file: 'dist/extension.js', format: 'cjs' },
};
