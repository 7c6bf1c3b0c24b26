// Reads the reports of a run's shards, and refuses any set that is not exactly one run.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../errors.ts';
import { mutantsOf, type Report } from '../../reports/report.ts';
import { readReport } from '../../reports/store.ts';
import { version } from '../../version.ts';
import type { ShardLabel } from './label.ts';
import { unpack, type Unpacked } from './luggage.ts';

export interface Part {
  /** As the user would name its file. */
  name: string;
  label: ShardLabel;
  /** With the shard's own mutants only. */
  report: Report;
  luggage: Unpacked;
}

/** A folder stands for the `.json` files under it. Gives the shards in order. */
export function readParts(names: readonly string[]): Part[] {
  const parts = names
    .flatMap(filesAt)
    .map(readPart)
    .toSorted((one, other) => one.label.index - other.label.index);
  for (const part of parts) checkFit(part, parts);
  checkComplete(parts);
  return parts;
}

function filesAt(name: string): string[] {
  const advice = 'Give the reports of all the shards.';
  if (!fs.existsSync(name)) throw new UserError(`There is no ${name}. ${advice}`);
  if (!fs.statSync(name).isDirectory()) return [name];
  const files = fs.readdirSync(name, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  if (files.length === 0) throw new UserError(`${name} holds no .json file. ${advice}`);
  return files.toSorted().map((file) => path.join(name, file));
}

function readPart(name: string): Part {
  const damaged = new UserError(`${name} is damaged, or is not a report. Run that shard again.`);
  const report = readReport(name);
  if (!report) throw damaged;
  const label = (report.config as { shard?: ShardLabel } | undefined)?.shard;
  if (!label) throw new UserError(`${name} is not the report of a shard. Make each with "allele --shard I/N".`);
  if (report.framework?.version !== version) {
    throw new UserError(
      `${name} is from Allele ${report.framework?.version}, and this is ${version}. Use one version for all of a run.`,
    );
  }
  try {
    const { index, count, common, mutants } = label;
    if (!Number.isInteger(count) || !(index >= 1 && index <= count) || !common) throw damaged;
    const own = Object.entries(report.files)
      .map(
        ([file, result]) => [file, { ...result, mutants: result.mutants.filter(({ id }) => id in mutants) }] as const,
      )
      .filter(([, result]) => result.mutants.length > 0);
    if (own.flatMap(([, result]) => result.mutants).length !== Object.keys(mutants).length) throw damaged;
    return { name, label, report: { ...report, files: Object.fromEntries(own) }, luggage: unpack(label.luggage) };
  } catch {
    throw damaged;
  }
}

function checkFit(part: Part, parts: readonly Part[]): void {
  const { name, label, report } = part;
  const first = parts[0]!;
  const subject = `${name} (shard ${label.index}/${label.count})`;
  if (label.count !== first.label.count)
    throw new UserError(`${subject} does not fit ${first.name}, which is one of ${first.label.count} shards.`);
  const difference = Object.keys(first.label.common).find((key) => label.common[key] !== first.label.common[key]);
  if (difference) {
    throw new UserError(
      `${subject} does not match ${first.name}: it was made with ${difference}. Run every shard on the same commit, with the same options.`,
    );
  }
  const twin = parts.find((other) => other.label.index === label.index)!;
  if (twin !== part) throw new UserError(`${subject} repeats ${twin.name}. Give each shard once.`);
  if (label.isInterrupted || mutantsOf(report).some(({ status }) => status === 'Pending'))
    throw new UserError(`${subject} was interrupted. Run that shard again.`);
}

function checkComplete(parts: readonly Part[]): void {
  const { count } = parts[0]!.label;
  const missing = Array.from({ length: count }, (_, index) => index + 1)
    .filter((index) => !parts.some(({ label }) => label.index === index))
    .map((index) => `${index}/${count}`);
  if (missing.length === 0) return;
  const which = missing.length === 1 ? `Shard ${missing[0]} is` : `Shards ${missing.join(', ')} are`;
  throw new UserError(`${which} missing. Give the reports of all ${count} shards.`);
}
