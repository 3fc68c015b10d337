// What the page says besides the game itself.
import { computed, signal } from '@preact/signals';
import type { Connection } from '../../client/index.ts';

const FADE_MS = 8000;

interface Cause {
  /** Whether the notice is still true. */
  readonly holds?: () => boolean;
  /** It waits for the player to do something, so it doesn't fade. */
  readonly stays?: boolean;
  /** A button that follows the text. */
  readonly wayOn?: { readonly label: string; readonly act: () => void };
}

/** False while the tab is hidden. */
export const isLooking = signal(true);

/** A sentence for screen readers, about something that others can see. */
export const announcement = signal('');

/** How the game on the screen is being watched. */
export const watching = signal<Connection | undefined>();

const latest = signal<Cause & { readonly text: string }>({ text: '' });
let fading: ReturnType<typeof setInterval> | undefined;

export const notice = computed(() => (latest.value.holds?.() === false ? { text: '' } : latest.value));

/** One sentence at a time. An empty one clears the last, as does the next action or screen. */
export function notify(text: string, cause: Cause = {}): void {
  latest.value = { text, ...cause };
  clearInterval(fading);
  if (text && !cause.stays && !cause.wayOn) fading = setInterval(() => isLooking.value && notify(''), FADE_MS);
}
