// Which screen is shown. The address bar says so, and each visit to an address is a new screen.
import { signal } from '@preact/signals';
import { fragmentOf, type Link, linkTo, readLink } from './link.ts';
import { announcement, notify, watching } from './notices.ts';
import { ME } from './storage.ts';

let leaving = new AbortController();

/** `left` aborts when the screen is left. `number` tells it from the screen before. */
export const address = signal({ link: { to: 'home' } as Link, left: leaving.signal, number: 0 });

/** The id of the game that is shown, or `ME`. */
export const shownId = (): string => (address.value.link.to === 'game' ? address.value.link.id : ME);

/** The address bar gets the link as it was meant. A key stays neither there nor in the history. */
function fragmentShown(link: Link): string {
  if (link.to === 'league') return fragmentOf({ ...link, key: undefined });
  if (link.to === 'game') return fragmentOf(link);
  return link.to === 'key' || link.to === 'create' ? '#new' : location.hash;
}

export function readAddress(): void {
  leaving.abort();
  leaving = new AbortController();
  notify('');
  announcement.value = '';
  watching.value = undefined;
  const link = readLink(location.href);
  history.replaceState(history.state, '', linkTo(fragmentShown(link)));
  address.value = { link, left: leaving.signal, number: address.value.number + 1 };
}

/** `state` stays with this entry of the history, through Back and reloads. */
export function go(fragment: string, state: object | null = null): void {
  history.pushState(state, '', fragment);
  readAddress();
}
