import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { isLooking } from '../state/notices.ts';
import { client, ifProblem, onWaking } from '../state/server.ts';
import { REFRESH_MS } from '../state/sync.ts';
import { explain } from '../words/actions.ts';

/** Starts work once the component is drawn. Its signal aborts when the component goes, or one of `inputs` changes. */
export function useWork(start: (signal: AbortSignal) => unknown, inputs: readonly unknown[] = []): void {
  useLayoutEffect(() => {
    const work = new AbortController();
    start(work.signal);
    return () => work.abort();
  }, inputs);
}

export function every(ms: number, act: () => unknown, signal: AbortSignal): void {
  const timer = setInterval(act, ms);
  signal.addEventListener('abort', () => clearInterval(timer));
}

interface Loaded<Data> {
  readonly data?: Data;
  /** Why the last attempt failed, or empty. There is none until the first has ended. */
  readonly failure?: string;
}

/** Loads something now, and again from time to time. */
export function useFresh<Data>(load: (signal: AbortSignal) => Promise<Data>, inputs: readonly unknown[]): Loaded<Data> {
  const loaded = useSignal<Loaded<Data>>({});
  useWork((signal) => {
    async function attempt(): Promise<void> {
      const outcome = await load(signal).then((data) => ({ data }), ifProblem);
      if (!outcome || signal.aborted) return;
      if ('data' in outcome) loaded.value = { ...outcome, failure: '' };
      else loaded.value = { ...loaded.value, failure: `This list may be out of date. ${explain(outcome)}` };
    }
    every(REFRESH_MS, () => isLooking.value && attempt(), signal);
    onWaking(attempt, signal);
    attempt();
  }, inputs);
  return loaded.value;
}

/** The milliseconds until a deadline, by the server's clock. The component is drawn again at each whole second. */
export function useTimeLeft(deadline: string | null): number {
  const ticks = useSignal(0);
  const leftMs = deadline ? Date.parse(deadline) - client.now() : 0;
  useWork((signal) => leftMs > 0 && every(leftMs % 1000 || 1000, () => ticks.value++, signal), [ticks.value, deadline]);
  return leftMs;
}

/** Class names, each with whether it applies. */
export const classes = (names: Record<string, unknown>): string =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(' ');
