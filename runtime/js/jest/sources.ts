// The text of the files that Jest has read, kept from one runtime to the next.
import { noteLoaded } from '../worker/inputs.ts';
import { isDependency, isRunnersFile } from '../worker/node-modules.ts';
import { hasReachedOut } from '../worker/resources.ts';
import { jestPackage } from './packages.ts';

/** Jest's `cacheFS`. Jest empties it whenever it resets modules, since a test may have written a file. */
export const sources = new (class extends Map<string, string> {
  override get(file: string): string | undefined {
    if (!isRunnersFile(file)) noteLoaded(file);
    return super.get(file);
  }

  override clear(): void {
    if (hasReachedOut()) forgetProjectSources();
  }
})();

/** To call when files may have changed. */
export function forgetProjectSources(): void {
  for (const file of sources.keys()) if (!isDependency(file)) sources.delete(file);
  jestPackage('jest-resolve').default.clearDefaultResolverCache();
}
