// A picture of where the gaps are. A tile's area is its mutants, and it is filled as far as they are undetected.
import { hierarchy, type HierarchyRectangularNode, treemap, treemapSquarify } from 'd3-hierarchy';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isDetected, isUndetected, type Status } from '../../src/mutants/verdict.ts';
import { inWords, number } from '../parts/status.tsx';
import { hrefOf } from '../route.ts';
import { addTo, howMany, noCounts } from '../state/counts.ts';
import type { Branch } from '../state/tree.ts';

interface Tile extends Omit<Branch, 'children'> {
  tiles?: Tile[];
}

/** In square pixels: how large a folder must be to show what it holds, and how much room a tile needs on average. */
const OPEN_AREA = 20_000;
const TILE_AREA = 1000;
const DEEPEST = 3;
const LABEL_HEIGHT = 22;

/** What they leave of a tile is detected. */
const BANDS = [
  ['unscored', (status: Status) => !isDetected(status) && !isUndetected(status)],
  ['NoCoverage', 'NoCoverage'],
  ['Survived', 'Survived'],
] as const;

export function GapMap({ root }: { root: Branch }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize([entry!.contentRect.width, entry!.contentRect.height]));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const nodes = useMemo(() => (width * height > 0 ? layOut(root, width, height) : []), [root, width, height]);
  return (
    <section class="panel gaps">
      <header>
        <h2>Where the gaps are</h2>
        <span class="faint">Size shows mutants; the fill, how many are undetected</span>
      </header>
      {/* The table beside it says the same to a keyboard or a screen reader. */}
      <div class="map" ref={frame} aria-hidden="true">
        {nodes.map((node) => (
          <Square node={node} />
        ))}
      </div>
    </section>
  );
}

function Square({ node: { data, x0, x1, y0, y1 } }: { node: HierarchyRectangularNode<Tile> }): JSX.Element {
  const { name, counts, tiles, route } = data;
  const style = { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` };
  const undetected = howMany(counts, isUndetected);
  const bands = tiles ? [] : BANDS.filter(([, which]) => howMany(counts, which) > 0);
  const hasRoom = x1 - x0 > 52 && y1 - y0 > 26;
  return (
    <a
      class={tiles ? 'group' : 'tile'}
      style={style}
      href={hrefOf(route)}
      tabIndex={-1}
      title={`${name}: ${inWords(counts)}`}
    >
      {bands.map(([style, which]) => (
        <span class={`fill ${style}`} style={{ height: `${(100 * howMany(counts, which)) / howMany(counts)}%` }} />
      ))}
      {hasRoom && (
        <span class="label">
          <span class="clip">{data.kind === 'folder' ? `${name}/` : name}</span>
          {undetected > 0 && x1 - x0 > 84 && <b>{number(undetected)}</b>}
        </span>
      )}
    </a>
  );
}

function layOut(root: Branch, width: number, height: number): HierarchyRectangularNode<Tile>[] {
  const top = hierarchy(pruned(root, (width * height) / howMany(root.counts), 0), ({ tiles }) => tiles)
    .sum(({ tiles, counts }) => (tiles ? 0 : howMany(counts)))
    .sort((one, other) => other.value! - one.value!);
  const layout = treemap<Tile>().size([width, height]).tile(treemapSquarify.ratio(1.4)).round(true);
  layout
    .paddingInner(({ children }) => (children?.some((child) => child.children) ? 6 : 2))
    .paddingTop(({ depth }) => (depth === 0 ? 0 : LABEL_HEIGHT));
  return layout(top).descendants().slice(1);
}

/** However many files there are, the tiles stay few: those with the fewest gaps share one. */
function pruned(branch: Branch, areaOfMutant: number, depth: number): Tile {
  const area = howMany(branch.counts) * areaOfMutant;
  if (branch.kind === 'file' || (depth > 0 && (area < OPEN_AREA || depth >= DEEPEST))) return branch;
  const children = [...branch.children.values()].sort(
    (one, other) => howMany(other.counts, isUndetected) - howMany(one.counts, isUndetected),
  );
  const rest = children.splice(Math.ceil(area / TILE_AREA));
  const tiles = children.map((child) => pruned(child, areaOfMutant, depth + 1));
  const counts = rest.map((each) => each.counts).reduce(addTo, noCounts());
  if (rest.length > 0) tiles.push({ kind: 'file', name: `${number(rest.length)} more`, route: branch.route, counts });
  return { ...branch, tiles };
}
