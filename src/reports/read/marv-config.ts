// Reads `.marv.yml`, and lays marv's flags over it.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../errors.ts';
import { isRecord } from '../../is-record.ts';
import { didYouMean } from '../../mutants/spelling.ts';
import { readText } from './content.ts';
import { frameworkKeys, type FrameworkKey } from './frameworks.ts';

export const MARV_FILE = '.marv.yml';

/** As the command line gives them. */
export interface MarvFlags {
  config?: string;
  merge?: boolean;
  output?: string;
  port?: string | number;
}

export interface MarvConfig {
  /** The file, as the user would type it. */
  name: string;
  port: number;
  /** The folder for marv's export. Absolute. */
  output: string;
  merge: boolean;
  /** Paths in these are absolute. */
  sections: Map<FrameworkKey, Record<string, string>>;
  notes: string[];
}

const NOT_PATHS = ['decompiler', 'framework', 'run', 'session', 'results-session'];

export async function loadMarvConfig(flags: MarvFlags, cwd: string): Promise<MarvConfig> {
  const name = flags.config ?? MARV_FILE;
  const file = path.resolve(cwd, name);
  if (flags.config !== undefined && !fs.existsSync(file)) throw new UserError(`--config: ${name} does not exist.`);
  const { marv, ...tools } = fs.existsSync(file) ? await parse(file, name) : ({} as Record<string, unknown>);
  const mapping = (value: unknown, key: string): Record<string, unknown> => {
    if (value == null || isRecord(value)) return value ?? {};
    throw new UserError(`${name}: "${key}" must hold keys and values.`);
  };
  const scalar = (value: unknown, key: string): string => {
    if (typeof value !== 'object' || value === null) return String(value ?? '');
    throw new UserError(`${name}: "${key}" must be a single value.`);
  };

  const sections: MarvConfig['sections'] = new Map();
  const notes: string[] = [];
  for (const [tool, content] of Object.entries(tools)) {
    const key = frameworkKeys.find((known) => known === tool.toLowerCase());
    if (!key) notes.push(`${name}: "${tool}" is not a framework, and is skipped.${didYouMean(tool, frameworkKeys)}`);
    const entries = Object.entries(key ? mapping(content, tool) : {})
      .map(([field, value]) => [field, scalar(value, `${tool}.${field}`)] as const)
      .filter(([, value]) => value !== '')
      .map(([field, value]) => [field, NOT_PATHS.includes(field) ? value : resolve(cwd, value)]);
    if (key && entries.length > 0) sections.set(key, Object.fromEntries(entries));
  }

  const general = mapping(marv, 'marv');
  const output = mapping(general['output'], 'marv.output');
  const merge = scalar(output['merge'], 'marv.output.merge');
  if (!/^(true|yes|on|false|no|off|)$/i.test(merge))
    throw new UserError(`${name}: "marv.output.merge" must be true or false.`);
  return {
    name,
    port:
      flags.port === undefined
        ? readPort(scalar(general['port'], 'marv.port') || '8080', `${name}: "marv.port"`)
        : readPort(String(flags.port), '--port'),
    output: resolve(cwd, flags.output ?? (scalar(output['path'], 'marv.output.path') || '.marv')),
    merge: flags.merge ?? /^(true|yes|on)$/i.test(merge),
    sections,
    notes,
  };
}

/** The file may have been written on Windows. */
function resolve(cwd: string, entry: string): string {
  return path.resolve(cwd, entry.replaceAll('\\', '/'));
}

function readPort(text: string, name: string): number {
  const port = /^:?\d{1,5}$/.test(text) ? Number(text.replace(':', '')) : Infinity;
  if (port > 65_535) throw new UserError(`${name} must be a number from 0 to 65535, not "${text}".`);
  return port;
}

async function parse(file: string, name: string): Promise<Record<string, unknown>> {
  const yaml = await import('yaml');
  let content: unknown;
  try {
    content = yaml.parse(readText(file), { logLevel: 'error' }) ?? {};
  } catch (error) {
    throw new UserError(`${name}: ${(error as Error).message.replace(/:?\n[^]*/, '.')}`);
  }
  if (!isRecord(content)) throw new UserError(`${name}: expected a section for each framework, such as "pitest:".`);
  return content;
}
