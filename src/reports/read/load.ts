// Reads one report file, whichever tool wrote it.
import fs from 'node:fs';
import path from 'node:path';
import { relativeInside } from '../../config/paths.ts';
import { digest } from '../../digest.ts';
import { UserError } from '../../errors.ts';
import { version } from '../../version.ts';
import type { Report } from '../report.ts';
import { readReport, REPORT_FILE } from '../store.ts';
import { counted } from '../write/words.ts';
import { assemble } from './assemble.ts';
import { openContent } from './content.ts';
import { cargoMutants } from './formats/cargo-mutants.ts';
import { cosmicRay } from './formats/cosmic-ray.ts';
import { goMutesting } from './formats/go-mutesting.ts';
import { major } from './formats/major.ts';
import { marv } from './formats/marv.ts';
import { mewt } from './formats/mewt.ts';
import { mutant } from './formats/mutant.ts';
import { mutest } from './formats/mutest-rs.ts';
import { pit } from './formats/pit.ts';
import { schema } from './formats/schema.ts';
import { frameworkNamed, frameworks, marvNameOf, type Framework, type FrameworkKey } from './frameworks.ts';
import type { LoadedReport, ReadReport } from './loaded.ts';
import type { MarvConfig } from './marv-config.ts';
import type { Context, Reader } from './reader.ts';
import { sourcesIn } from './sources.ts';

const readers: Reader[] = [schema, pit, cargoMutants, mutest, cosmicRay, goMutesting, major, mutant, mewt, marv];

export const UNKNOWN = 'It is not a report in any format that Allele knows. `allele frameworks` lists them.';

export interface Surroundings extends Pick<Context, 'onWait'> {
  cwd: string;
  project: string;
  /** Source roots that the user gave. */
  roots: string[];
  marv: MarvConfig;
  /** The folder that was searched for it. */
  searched?: string;
  /** The tool that `.marv.yml` says it is from. */
  framework?: FrameworkKey;
}

export async function loadFile(file: string, surroundings: Surroundings): Promise<LoadedReport> {
  const { project, onWait } = surroundings;
  const id = digest(path.relative(project, file));
  const isProjects = file === path.join(project, REPORT_FILE);
  // What a run has left needs no repair and has its ids, which halves the time for a large one.
  const asLeft = isProjects ? readReport(file) : undefined;
  if (asLeft && isAsLeft(asLeft))
    return { id, ...namesOf('allele', undefined), file, own: true, report: asLeft, notes: [] };

  const content = await openContent(file);
  try {
    const reader = readers.find((each) => each.recognise(content));
    if (!reader) throw new UserError(UNKNOWN);
    const recognised = reader.recognise(content)!;
    const key = recognised === 'generic' ? (surroundings.framework ?? recognised) : recognised;
    const section = surroundings.marv.sections.get(key) ?? {};
    const roots = rootsFor(file, frameworks[key], section, surroundings);
    const sources = sourcesIn({ project, roots, extensions: frameworks[key].extensions });
    const reading = await reader.read(content, { framework: key, file, sources, section, onWait });

    const { tool, framework } = namesOf(key, reading.about?.framework?.name);
    const report = assemble(reading, framework);
    report.framework ??= { name: tool };
    const own = key === 'allele' && isProjects;
    const notes = [...(reading.notes ?? []), ...missingSources(report)];
    return { id, tool, framework, file, own, report, notes };
  } finally {
    content.database?.close();
  }
}

function isAsLeft({ framework, files }: Report): boolean {
  const isRun = framework?.name === frameworks.allele.title && framework.version === version;
  return isRun && Object.values(files).every(({ source }) => source !== '');
}

/** A tool that Allele does not know goes by the name that it gives itself. */
function namesOf(key: FrameworkKey, given: string | undefined): Pick<LoadedReport, 'tool' | 'framework'> {
  const known = key === 'generic' && given ? frameworkNamed(given) : key;
  return known ? { tool: frameworks[known].title, framework: marvNameOf(known) } : { tool: given!, framework: given! };
}

/** Nothing inside a report has a say in these. */
function rootsFor(
  file: string,
  { sourceKey = '', below, extensions }: Framework,
  section: Record<string, string>,
  { cwd, project, roots, searched }: Surroundings,
): string[] {
  const posix = file.split(path.sep).join('/');
  const folder = path.dirname(file);
  const home = below?.test(posix) ? posix.replace(below, '/') : relativeInside(project, folder) && folder;
  // A folder that the user names may hold anything, so it serves only a tool that reads one kind of file.
  const named = extensions && searched;
  const all = [...roots, section[sourceKey], home, named, cwd, project];
  return [...new Set(all.flatMap((root) => (root && fs.existsSync(root) ? fs.realpathSync(root) : [])))];
}

function missingSources({ files }: ReadReport): string[] {
  const missing = Object.keys(files).filter((file) => files[file]!.sourceState);
  if (missing.length === 0) return [];
  const which = missing.length === 1 ? missing[0] : `${counted(missing.length, 'file')}, such as ${missing[0]},`;
  return [
    `The source of ${which} was not found, or has changed since the run. --source-root names another folder to look in.`,
  ];
}
