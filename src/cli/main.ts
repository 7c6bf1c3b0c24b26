#!/usr/bin/env node
// The `allele` command.
import { enableCompileCache } from 'node:module';
import { explainFailure } from './failure.ts';
import { createProgram } from './program.ts';

// For the modules that a command loads later, which are most.
enableCompileCache();
// A reader that has seen enough, as `head` has, is no reason to stop or to change the exit status.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
  });
}
process.on('uncaughtException', (error) => process.exit(explainFailure(error)));

// The process ends by running out of work: `process.exit` would cut short output that a pipe has yet to take.
createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = explainFailure(error);
  });
