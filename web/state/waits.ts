// No game may start without its player. A wait that could run their clock is called off when they leave it, and any
// game that does start is announced, whatever the screen.
import { computed, effect } from '@preact/signals';
import type { Game } from '../../client/index.ts';
import { shownId } from './address.ts';
import { forgetGame, isSearch, keepGame, storedGame, storedGames } from './games.ts';
import { secondTryOf } from './new-games.ts';
import { isLooking } from './notices.ts';
import { enqueue, ownWaits } from './outbox.ts';
import { client, ifProblem, insist } from './server.ts';
import { dependOn, keep, recall, recallAll } from './storage.ts';
import { REFRESH_MS, syncGames } from './sync.ts';
import { allowance } from './timing.ts';

/** Without push each watch polls, so only the newest waits get one. The player's list tells of the others. */
const MAX_WATCHED = 10;

const watches = new Map<string, AbortController>();

/** The id of a game that is under way, and that the player has not seen begin. */
export const startedGame = computed(
  () => recallAll('unseen').find(([id]) => id !== shownId() && storedGame(id)?.turn)?.[0],
);

/** An invite is left open, since its host must leave to send it. So is a rematch with no clock, which can't be lost unawares. */
const needsPresence = (game: Game): boolean =>
  isSearch(game) || (recall(game.id, 'previous') !== undefined && allowance(game) !== undefined);

const guardedWaits = (): Game[] =>
  [...ownWaits].flatMap((id) => storedGame(id) ?? []).filter((game) => game.awaited && needsPresence(game));

const waitsElsewhere = (): Game[] => storedGames.value.filter((game) => game.awaited && game.id !== shownId());

function callOff(id: string): void {
  ownWaits.delete(id);
  enqueue({ kind: 'cancel', id });
}

/**
 * A reload can't be told from closing the tab until afterwards. A search can be made again, so it is called off now. A
 * game has only one rematch, so that is left to the next page that opens, or to lapse.
 */
export function leaveWaits(): void {
  for (const game of guardedWaits()) {
    keep(game.id, 'interrupted', true);
    if (isSearch(game)) callOff(game.id);
  }
}

export function takeUpWaits(isReload: boolean): void {
  for (const [id] of recallAll('interrupted')) {
    const game = storedGame(id);
    keep(id, 'interrupted', undefined);
    if (game && !isSearch(game)) ownWaits.add(id);
    else if (game && isReload && id === shownId()) enqueue({ ...secondTryOf(game), ifCancelled: true });
  }
}

function update(): void {
  const here = shownId();
  // A rematch is also shown by the game before it.
  for (const { id } of guardedWaits()) if (here !== id && here !== recall(id, 'previous')) callOff(id);
  if (isLooking.value) keep(here, 'unseen', undefined);

  const ids = waitsElsewhere()
    .slice(0, MAX_WATCHED)
    .map(({ id }) => id);
  for (const [id, watch] of watches) if (!ids.includes(id) && watches.delete(id)) watch.abort();
  for (const id of ids) if (!watches.has(id)) watchWait(id);
}

async function watchWait(id: string): Promise<void> {
  const watch = new AbortController();
  const { signal } = watch;
  watches.set(id, watch);
  const problem = await insist(async () => {
    for await (const game of client.watch(id, { signal })) keepGame(game);
  }, signal).catch(ifProblem);
  if (problem?.code === 'game_not_found') forgetGame(id);
}

export function mindWaits(): void {
  effect(() => {
    dependOn('summary', 'unseen', 'interrupted');
    void [shownId(), isLooking.value];
    // Not at once, because the game that has just arrived may be about to become the screen.
    const soon = setTimeout(update);
    return () => clearTimeout(soon);
  });
  setInterval(() => waitsElsewhere().length > MAX_WATCHED && syncGames('open').catch(ifProblem), REFRESH_MS);
}
