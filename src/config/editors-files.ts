// Knows by name the files that editors and file managers leave beside those that people work on.

/** Swap, lock and backup files, and the drafts that an atomic save renames. */
const EDITORS_FILE = /^\..*\.sw[a-px]$|~$|^\.#|^#.*#$|^4913$|___jb_\w+___$|\.(tmp|crswap|kate-swp)$|^\.DS_Store$/;

export function isEditorsFile(name: string): boolean {
  return EDITORS_FILE.test(name);
}
