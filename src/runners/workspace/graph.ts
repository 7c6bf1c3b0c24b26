// Which packages of a workspace depend on which.
import type { Member, Workspace } from '../../config/workspace.ts';

export type Edges = (member: Member) => readonly Member[];

/** By what the manifests declare. */
export function declaredIn({ members }: Workspace): Edges {
  return ({ manifest: { dependencies, devDependencies, peerDependencies, optionalDependencies } }) => {
    const declared = { ...dependencies, ...devDependencies, ...peerDependencies, ...optionalDependencies };
    const aliased = Object.values(declared).map((range) => /^(?:workspace|npm):(.[^@]*)@/.exec(range)?.[1]);
    return members.filter(
      ({ manifest: { name } }) => name && (Object.hasOwn(declared, name) || aliased.includes(name)),
    );
  };
}

/** `starts` and all that they lead to, each after those that it leads to, as far as cycles allow. */
export function closure(starts: readonly Member[], edges: Edges): Member[] {
  const [seen, ordered] = [new Set<Member>(), [] as Member[]];
  const visit = (member: Member): void => {
    if (seen.has(member)) return;
    seen.add(member);
    edges(member).forEach(visit);
    ordered.push(member);
  };
  starts.forEach(visit);
  return ordered;
}

export function reversed(members: readonly Member[], edges: Edges): Edges {
  const dependents = new Map(members.map((member) => [member, [] as Member[]]));
  for (const member of members) for (const dependency of edges(member)) dependents.get(dependency)!.push(member);
  return (member) => dependents.get(member)!;
}
