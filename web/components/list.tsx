import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Listed } from '../state/league-lists.ts';
import { useFresh } from './hooks.ts';
import { Button } from './parts.tsx';

interface List<Item> {
  readonly items: readonly Item[] | undefined;
  /** What stands under the items. `none` is for an empty list. */
  footer(none: string): VNode;
}

/** A list that is kept fresh, and grows by `step` with each press of "More". */
export function useList<Item>(
  step: number,
  load: (wanted: { count: number; signal: AbortSignal }) => Promise<Listed<Item>>,
  inputs: readonly unknown[],
): List<Item> {
  const count = useSignal(step);
  const { data, failure } = useFresh((signal) => load({ count: count.value, signal }), [count.value, ...inputs]);
  const footer = (none: string): VNode => (
    <>
      <p class="hint">{failure || (data ? data.items.length === 0 && !data.hasMore && none : 'Loading…')}</p>
      {data?.hasMore && <Button act={() => (count.value += step)}>More</Button>}
    </>
  );
  return { items: data?.items, footer };
}
