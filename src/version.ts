// The version of the installed package.
import fs from 'node:fs';
import { packageFile } from './package-files.ts';

export const version: string = JSON.parse(fs.readFileSync(packageFile('package.json'), 'utf8')).version;
