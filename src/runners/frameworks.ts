// The JavaScript test frameworks that have a fast path, in the order in which they are looked for.
import { jest } from './jest/jest.ts';
import { mocha } from './mocha/mocha.ts';
import { nodeTest } from './node-test/node-test.ts';
import type { Framework } from './node/framework.ts';
import { vitest } from './vitest/vitest.ts';

export const frameworks: readonly Framework[] = [vitest, jest, mocha, nodeTest];
