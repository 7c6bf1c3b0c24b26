// Every mutant of every report, as rows of a few columns that are quick to go through.
import { computed, signal } from '@preact/signals';
import type { Status } from '../../src/mutants/verdict.ts';
import {
  type Address,
  type Index,
  type ReportInfo,
  type SheetInfo,
  sheetKey,
  STATUSES,
} from '../../src/review/protocol.ts';
import type { Route } from '../route.ts';

/** One file of one report. Its mutants are the rows from `first` up to `end`. */
export interface Entry {
  key: string;
  report: ReportInfo;
  file: string;
  info: SheetInfo;
  first: number;
  end: number;
  /** Made when first needed. */
  ids?: { list: string[]; places: Map<string, number> };
}

export const index = signal<Index>({ project: '', reports: [], refusals: [], operators: [], sheets: [] });

export const catalogue = computed(() => {
  const { reports, sheets } = index.value;
  const size = sheets.reduce((sum, { statuses }) => sum + statuses.length, 0);
  const [verdicts, operators, places] = [new Uint8Array(size), new Uint32Array(size), new Uint32Array(size)];
  let end = 0;
  const entries = sheets.map((info, place): Entry => {
    const first = end;
    for (const digit of info.statuses) verdicts[end++] = Number(digit);
    operators.set(info.operators, first);
    places.fill(place, first, end);
    return {
      key: sheetKey(info),
      report: reports.find(({ id }) => id === info.report)!,
      file: info.file,
      info,
      first,
      end,
    };
  });
  return { size, entries, byKey: new Map(entries.map((entry) => [entry.key, entry])), verdicts, operators, places };
});

/** The reports that are under review. */
export const reports = computed(() => index.value.reports.filter(({ earlier }) => !earlier));

export function entryAt(row: number): Entry {
  const { entries, places } = catalogue.value;
  return entries[places[row]!]!;
}

export function verdictAt(row: number): Status {
  return STATUSES[catalogue.value.verdicts[row]!]!;
}

export function addressAt(row: number): Address {
  const entry = entryAt(row);
  return { sheet: entry.key, id: idsOf(entry).list[row - entry.first]! };
}

export function rowOf({ sheet, id }: Address): number | undefined {
  const entry = catalogue.value.byKey.get(sheet);
  const place = entry && idsOf(entry).places.get(id);
  return place === undefined ? undefined : entry!.first + place;
}

/** The part of a route that chooses this file. */
export function routeToEntry({ report, file }: Entry): Pick<Route, 'report' | 'file' | 'id'> {
  return { report: report === index.value.reports[0] ? '' : report.id, file, id: '' };
}

export function routeToRow(row: number): Pick<Route, 'report' | 'file' | 'id'> {
  return { ...routeToEntry(entryAt(row)), id: addressAt(row).id };
}

/** A tool's name, and where that is not enough, the part of the report's path that sets it apart. */
export function titleOf(report: ReportInfo): string {
  if (report.earlier) return `${report.tool}, the run before`;
  const rivals = reports.value.filter((other) => other !== report && other.tool === report.tool);
  if (rivals.length === 0) return report.tool;
  const isShared = (part: string): boolean => rivals.every(({ name }) => name.split('/').includes(part));
  const ownParts = report.name.split('/').filter((part) => part !== '..' && !isShared(part));
  return `${report.tool} · ${report.own ? 'latest run' : ownParts.join('/') || report.name}`;
}

export function idsOf(entry: Entry): NonNullable<Entry['ids']> {
  if (entry.ids) return entry.ids;
  const list = entry.info.ids.split('\n');
  return (entry.ids = { list, places: new Map(list.map((id, place) => [id, place])) });
}
