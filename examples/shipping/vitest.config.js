// Without a config of its own, Vitest would look upwards and find Allele's.
export default { test: { include: ['test/*.test.ts'] } };
