// Puts all mutants of a file into its text at once, each behind a test of whether it is on.
import MagicString from 'magic-string';
import { holds } from '../../../mutants/edits.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import type { Switcher } from '../../../mutants/switching.ts';
import { precedesRunOn } from '../fit.ts';
import { importGuard } from '../imports.ts';
import { isLoop } from '../nodes.ts';
import { type Script, scriptsOf } from '../scripts.ts';
import { type JsSite, sitesOf } from '../sites.ts';
import { countTurns } from './copies.ts';
import type { Branch, Draft } from './draft.ts';
import { areKin, sharesLeftOperand, switchExpression, switchOperator } from './expressions.ts';
import { inferenceGuard } from './inferences.ts';
import { addNoCheck } from './no-check.ts';
import { isExpressionPlace } from './places.ts';
import { planBranches } from './plan.ts';
import { createPrelude } from './prelude.ts';
import { probeArrow, probeCondition, probeOperation, probeOptionalLink } from './probes.ts';
import { switchStatement } from './statements.ts';

/** `root` is the folder in which the sources' imports are found. */
export function switcherFor(root: string): Switcher {
  const importsOf = importGuard(root);
  return (source, slots) => {
    const scripts = scriptsOf(source);
    const switched = new Set<Mutant>();
    const quiet: Mutant[] = [];
    const approximate: Mutant[] = [];
    const kin: Mutant[][] = [];
    let { text } = source;
    for (const script of scripts.toReversed()) {
      const sites = sitesOf(script, script.program);
      const own = { ...script, mutants: source.mutants.filter((mutant) => holds(script, mutant)) };
      const changesInference = inferenceGuard(script, scripts);
      const branches = planBranches(own, sites, slots).filter((branch) => !changesInference(branch));
      const written = switchScript(script, sites, branches);
      const mutants = branches.map(({ mutant }) => mutant);
      text = text.slice(0, script.start) + written.code + text.slice(script.end);
      for (const mutant of mutants) switched.add(mutant);
      quiet.push(...written.quiet.map(({ mutant }) => mutant));
      for (const placed of Map.groupBy(branches, ({ place }) => place).values())
        if (areKin(placed)) kin.push(placed.map(({ mutant }) => mutant));
      approximate.push(...mutants.filter(importsOf(script)));
    }
    const unswitched = source.mutants.filter((mutant) => slots.has(mutant) && !switched.has(mutant));
    return { text, unswitched, quiet, approximate, kin };
  };
}

function switchScript(
  script: Script,
  sites: readonly JsSite[],
  branches: readonly Branch[],
): { code: string; quiet: Branch[] } {
  const bySite = Map.groupBy(branches, ({ site }) => site);
  const byPlace = Map.groupBy(branches, ({ place }) => place);
  const prelude = createPrelude(script);
  const draft: Draft = { code: new MagicString(script.text), hooks: prelude.hooks };

  // Inner sites go first, as each step wraps what is there already.
  const quiet: Branch[] = [];
  for (const site of sites.toReversed()) {
    if (isLoop(site.node)) countTurns(draft, site.node.body);
    if (bySite.has(site) || byPlace.has(site)) {
      quiet.push(...switchSite(draft, site, bySite.get(site) ?? [], byPlace.get(site) ?? []));
    }
  }
  const runOns = [...byPlace.keys()].filter((place) => isExpressionPlace(place) && precedesRunOn(place));
  for (const end of new Set(runOns.map((place) => place.end))) draft.code.appendLeft(end, ';');
  addNoCheck(draft.code, script.program);
  return { code: `${draft.code.toString().slice(script.start)}\n${prelude.declarations()}`, quiet };
}

/** Probes the edits made at the site, switches those placed at it, and returns the quiet ones. */
function switchSite(draft: Draft, site: JsSite, edited: readonly Branch[], placed: readonly Branch[]): Branch[] {
  if (!isExpressionPlace(site)) {
    if (placed.length > 0) switchStatement(draft, site, placed);
    return [];
  }
  const swaps = placed.filter(sharesLeftOperand);
  const copied = placed.filter((branch) => !swaps.includes(branch));
  if (swaps.length > 0) switchOperator(draft, site, swaps);
  const quiet = [
    ...(swaps.length > 0 ? [] : probeOperation(draft, site, edited)),
    ...probeOptionalLink(draft, site, edited),
    ...probeCondition(draft, site, edited),
    ...probeArrow(draft, site, edited),
  ];
  if (copied.length > 0) switchExpression(draft, site, copied);
  return quiet;
}
