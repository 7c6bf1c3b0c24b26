// Outlives Allele by a moment, to kill what it left running. Reads `+pid` and `-pid` lines until its input closes.
import { createInterface } from 'node:readline';
import { killTree } from '../../src/engine/kill-tree.ts';

const running = new Set<number>();

createInterface({ input: process.stdin })
  .on('line', (line) => (line.startsWith('+') ? running.add(Number(line)) : running.delete(-Number(line))))
  .on('close', () => running.forEach((pid) => killTree(pid)));
