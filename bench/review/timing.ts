// Times what a person waits for in a page: up to the first frame that shows it.
import type { Page } from 'playwright-core';

const SCROLL_FRAMES = 120;
const SCROLL_STEP = 100;

/** Milliseconds from `began`, in Node's clock, until `selector` has been painted. */
export async function untilPainted(page: Page, selector: string, began: number): Promise<number> {
  // Playwright's own waiting looks ever less often, which would add to a long wait.
  const path = selector.split(' >>> ');
  await page.waitForFunction(
    (steps) =>
      steps.reduce<Element | Document | null | undefined>(
        (scope, step) => ((scope as Element)?.shadowRoot ?? scope)?.querySelector(step),
        document,
      ),
    path,
  );
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return performance.now() - began;
}

/** For each key, the milliseconds from its press until the next frame is done. */
export async function keyTimes(page: Page, keys: string): Promise<number[]> {
  const times: number[] = [];
  for (const key of keys) {
    const pending = await page.evaluateHandle(() => ({
      time: new Promise<number>((resolve) => {
        const onKey = ({ timeStamp }: Event): number =>
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        addEventListener('keydown', onKey, { once: true });
      }),
    }));
    await page.keyboard.press(key);
    times.push(await pending.evaluate(({ time }) => time));
    await page.waitForTimeout(60);
  }
  return times;
}

/** The milliseconds between frames while `selector`, or else the whole page, scrolls fast. */
export function frameTimes(page: Page, selector?: string): Promise<number[]> {
  return page.evaluate(
    async ([scroller, frames, step]) => {
      const element = scroller ? document.querySelector(scroller)! : document.scrollingElement!;
      const moments: number[] = [];
      while (moments.length <= frames) {
        moments.push(await new Promise(requestAnimationFrame));
        element.scrollBy({ top: step, behavior: 'instant' });
      }
      return moments.slice(1).map((moment, at) => moment - moments[at]!);
    },
    [selector, SCROLL_FRAMES, SCROLL_STEP] as const,
  );
}

export function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(0);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`;
}
