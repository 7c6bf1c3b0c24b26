// The languages in which `allele suggest` can write tests, by their names.
import type { Author } from './author.ts';

export const authors: Record<string, ((root: string) => Promise<Author>) | undefined> = {
  JavaScript: async (root) => (await import('../languages/js/suggest/author.ts')).authorFor(root),
  Java: async () => (await import('../languages/java/suggest/author.ts')).author,
  Clojure: async () => (await import('../languages/clojure/suggest/author.ts')).author,
};
