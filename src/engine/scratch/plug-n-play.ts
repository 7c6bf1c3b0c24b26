// Moves Yarn's Plug'n'Play map to a copy. Its paths are relative, and those of installed packages must not move with it.
import fs from 'node:fs';
import path from 'node:path';

const MAPS = ['.pnp.cjs', '.pnp.data.json'];
const LOCATION = /(?<="packageLocation": ")[^"]+/g;
/** A package with peers lies so many folders above the one that holds `__virtual__`. */
const VIRTUAL = /^(?<base>.*)\/__virtual__\/(?<instance>[^/]+)\/(?<depth>\d+)\/(?<rest>.*)$/;

/** The texts of the maps in `twin`, by the absolute paths of their originals. */
export function movedMaps(original: string, twin: string): [string, string][] {
  return MAPS.map((name) => path.join(original, name))
    .filter((file) => fs.existsSync(file))
    .map((file) => [file, fs.readFileSync(file, 'utf8').replaceAll(LOCATION, (at) => move(at, original, twin))]);
}

function move(location: string, original: string, twin: string): string {
  const { base = '.', instance, depth = '0', rest = location } = VIRTUAL.exec(location)?.groups ?? {};
  const target = path.resolve(original, base, '../'.repeat(Number(depth)), rest);
  const segments = path.relative(original, target).split(path.sep);
  if (segments[0] !== '..' && !segments.includes('node_modules')) return location;

  const moved = path.relative(path.resolve(twin, base), target).split(path.sep);
  if (instance === undefined) return `${moved.join('/')}/`;
  const ups = moved.lastIndexOf('..') + 1;
  return `${base}/__virtual__/${instance}/${ups}/${moved.slice(ups).join('/')}/`;
}
