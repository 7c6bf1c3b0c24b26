// Follows the memory of a process and all its descendants, through Linux's /proc.
import fs from 'node:fs';

const SHORTEST_PAUSE_MS = 100;
/** Reading PSS walks a process's page tables, so pauses grow to keep sampling to this share of one core. */
const SAMPLING_SHARE = 0.03;

/** Returns a function that stops watching and gives the peak summed PSS in bytes, where the system tells it. */
export function watchMemory(rootPid: number): () => number | undefined {
  if (!fs.existsSync('/proc/self/smaps_rollup')) return () => undefined;
  // Descent is followed by parent, not by group, and is remembered, since a worker can outlive its parent.
  const family = new Set([rootPid]);
  let peak = 0;
  let timer = setTimeout(sample, SHORTEST_PAUSE_MS);

  function sample(): void {
    const started = performance.now();
    const parents = parentsByPid();
    for (const pid of family) {
      if (!parents.has(pid)) family.delete(pid);
      for (const [child, parent] of parents) if (parent === pid) family.add(child);
    }
    peak = Math.max(
      peak,
      [...family].reduce((sum, pid) => sum + pssOf(pid), 0),
    );
    timer = setTimeout(sample, Math.max(SHORTEST_PAUSE_MS, (performance.now() - started) / SAMPLING_SHARE));
  }

  return () => {
    clearTimeout(timer);
    return peak || undefined;
  };
}

function parentsByPid(): Map<number, number> {
  const pids = fs.readdirSync('/proc').map(Number).filter(Number.isInteger);
  // The command's name comes first, in parentheses, and may itself hold anything.
  return new Map(pids.map((pid) => [pid, Number(/.*\) \S (\d+)/s.exec(readProc(pid, 'stat'))?.[1])]));
}

function pssOf(pid: number): number {
  return 1024 * Number(/^Pss:\s+(\d+) kB/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0);
}

/** Empty if the process has just ended. */
function readProc(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
