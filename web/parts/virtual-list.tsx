// A list of any length, of which only the rows in sight are drawn.
import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';

interface Props {
  label: string;
  count: number;
  /** In pixels. A row is measured once it is drawn. */
  guessHeight(at: number): number;
  /** For a list in which rows of different heights come and go. It must be a new function whenever they do. */
  keyAt?(at: number): string | number;
  /** The row to bring into sight whenever `reveal.key` changes. */
  reveal?: { at: number; key: unknown };
  children(at: number): ComponentChildren;
}

const MARGIN = 72;

export function VirtualList({ label, count, guessHeight, keyAt, reveal, children }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, void>((turn) => turn + 1, 0);
  const options: VirtualizerOptions<HTMLDivElement, Element> = {
    count,
    getScrollElement: () => scroller.current,
    estimateSize: guessHeight,
    getItemKey: keyAt,
    overscan: 8,
    scrollPaddingStart: MARGIN,
    scrollPaddingEnd: MARGIN,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw(),
  };
  const [list] = useState(() => new Virtualizer(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());
  useLayoutEffect(() => {
    if (!reveal || reveal.at < 0 || reveal.at >= count) return;
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    const isNear = reveal.at >= startIndex - 2 && reveal.at <= endIndex + 2;
    list.scrollToIndex(reveal.at, { align: isNear ? 'auto' : 'center' });
  }, [reveal?.key]);

  const items = list.getVirtualItems();
  return (
    <div class="scroller" ref={scroller} role="region" aria-label={label} tabIndex={0}>
      <div style={{ height: `${list.getTotalSize()}px` }}>
        <div role="list" style={{ transform: `translateY(${items[0]?.start ?? 0}px)` }}>
          {items.map(({ key, index }) => (
            <div
              key={key}
              role="listitem"
              aria-posinset={index + 1}
              aria-setsize={count}
              data-index={index}
              ref={list.measureElement}
            >
              {children(index)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
