import type { Connection } from '../index.ts';
import { find, write } from './dom.ts';

const TOAST_MS = 6000;
const CONNECTIONS: Record<Connection, string> = { push: 'Live', polling: 'Connected', reconnecting: 'Reconnecting…' };

let fading: number | undefined;

/** A sentence for everyone, which goes away by itself. An empty one clears the last. */
export function toast(text: string): void {
  const element = find(document, '#toast');
  element.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/** A sentence for screen readers, about something that others can see. */
export const announce = (text: string): void => write(find(document, '#announcer'), text);

export function showConnection(connection: Connection | undefined): void {
  const element = find(document, '#connection');
  element.className = connection ?? '';
  write(element, connection ? CONNECTIONS[connection] : '');
}
