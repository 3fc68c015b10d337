// Connects the page's state to the browser's events, and shows it.
import { render } from 'preact';
import { guardAgainstEchoes } from './components/guards.ts';
import { App } from './screens/app.tsx';
import { readAddress } from './state/address.ts';
import { isLooking } from './state/notices.ts';
import { leaveSearches, queueActionsOfFirstRelease, sendAll, takeUpSearches } from './state/outbox.ts';
import { onWaking, wake } from './state/server.ts';
import { isErasure, noteChange } from './state/storage.ts';
import { leaveWaits, mindWaits, takeUpWaits } from './state/waits.ts';

/** How long another tab is left to send its own action, or to come back from a reload. */
const OTHER_TAB_MS = 3000;

function noteVisibility(): void {
  isLooking.value = !document.hidden;
  if (isLooking.value) wake();
}

function takeOver(isReload: boolean): void {
  takeUpSearches(isReload);
  takeUpWaits(isReload);
  if (isLooking.value) sendAll();
}

let takingOver: number | undefined;
addEventListener('storage', (event) => {
  noteChange(event.key);
  if (isErasure(event)) readAddress();
  clearTimeout(takingOver);
  takingOver = setTimeout(takeOver, OTHER_TAB_MS, false);
});
addEventListener('popstate', readAddress);
addEventListener('pagehide', leaveSearches);
addEventListener('pagehide', leaveWaits);
addEventListener('pageshow', ({ persisted }) => persisted && takeOver(true));
for (const type of ['online', 'offline']) addEventListener(type, wake);
document.addEventListener('visibilitychange', noteVisibility);
guardAgainstEchoes();

readAddress();
queueActionsOfFirstRelease();
takeOver(performance.getEntriesByType('navigation').some((entry) => entry.toJSON().type === 'reload'));
onWaking(sendAll);
mindWaits();
noteVisibility();
render(<App />, document.body);
