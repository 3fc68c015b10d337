// The games in which this browser has a seat, as it last saw them.
import { computed, signal } from '@preact/signals';
import type { Game, SavedGame, Seat } from '../../client/index.ts';
import { other, swapSeats } from '../../core/rules/board.ts';
import { takeBackLabel } from '../words/board.ts';
import { client } from './server.ts';
import { keep, recall, recallAll } from './storage.ts';

export const seatsIn = (id: string): Seat['player'][] => recall(id, 'seats')?.map(({ player }) => player) ?? [];

/** Whether it is, or was, a wait for a stranger and not for the other player of a rematch. */
export const isSearch = ({ id, opponent, awaited, endedBy, users }: Game): boolean =>
  opponent === 'anyone' && (awaited !== 0 || endedBy === 'cancelled') && users.length < 2 && !recall(id, 'previous');

export const needsMe = ({ id, turn, awaited }: Game): boolean =>
  seatsIn(id).some((seat) => seat === turn || seat === awaited);

export const hasDeclined = ({ id, drawOffer, moveCount }: Game): boolean =>
  drawOffer !== 0 && recall(id, 'declined') === moveCount;

/** Whether time ran out on a player who had never moved. */
export const isNoShow = ({ endedBy, moveCount, opening }: Game): boolean =>
  endedBy === 'timeout' && moveCount - opening < 2;

/**
 * Nothing tells a browser that a player of a finished game has been erased. So their names and the label are kept only
 * here, as this tab has had them from the server, and not in storage.
 */
const finishedGames = new Map<string, Game>();
/** How often one has been put there. */
const finishedCount = signal(0);

const withoutNames = (game: Game): Game =>
  game.endedBy
    ? { ...game, users: game.users.map((user) => ({ ...user, name: null })), label: game.bot && game.label }
    : game;

export function keepSeats({ id, seats, invite, game }: SavedGame & { readonly game: Game }): void {
  keep(id, 'seats', seats);
  keep(id, 'invite', invite);
  keepGame(game);
}

/** Notes a game in which this browser has a seat. Its tokens are also the seats of its rematch. */
export function keepGame(game: Game): void {
  const { id, rematch, version } = game;
  const seats = recall(id, 'seats');
  if (!seats) return;
  if (rematch && !recall(rematch, 'previous')) {
    keep(rematch, 'seats', swapSeats(seats));
    keep(rematch, 'previous', id);
  }
  const before = storedGame(id);
  if (before && version < before.version) return;
  if (game.endedBy && finishedGames.get(id) !== game) {
    finishedGames.set(id, game);
    finishedCount.value++;
  }
  keep(id, 'summary', { ...withoutNames(game), board: null, counters: null });
  if (before && game.status !== before.status) keep(id, 'unseen', true);
  if (before?.status === 'waiting') noteEndOfWait(before, game);
  else if (before?.moveCount === game.moveCount) noteLaterDeadline(before, game);
}

/** The API doesn't say why a game was cancelled, but the time at which the page learns of it does. */
function noteEndOfWait({ id, deadline }: Game, { endedBy }: Game): void {
  if (endedBy !== 'cancelled' || recall(id, 'calledOff')) return;
  // This clock can be a second behind the server's.
  keep(id, 'calledOff', deadline && Date.parse(deadline) <= client.now() + 1000 ? 'lapsed' : 'elsewhere');
}

/** In milliseconds, to the present turn. */
export function timeGivenBack({ id, moveCount }: Game): number {
  const given = recall(id, 'givenBack');
  return given?.moveCount === moveCount ? given.ms : 0;
}

/** Within a turn, a deadline moves only if the server couldn't take a move. */
function noteLaterDeadline(before: Game, game: Game): void {
  const ms = Date.parse(game.deadline ?? '') - Date.parse(before.deadline ?? '');
  if (ms > 0) keep(game.id, 'givenBack', { moveCount: game.moveCount, ms: timeGivenBack(game) + ms });
}

const OF_A_GAME = [
  'seats',
  'invite',
  'previous',
  'summary',
  'unseen',
  'calledOff',
  'interrupted',
  'declined',
  'givenBack',
] as const;

export function forgetGame(id: string): void {
  for (const field of OF_A_GAME) keep(id, field, undefined);
}

/** What the summaries of earlier releases lack. */
const LATER_FIELDS = { users: [], awaited: 0, drawOffer: 0, opening: 0, exact: false, clock: null, label: null };

export function storedGame(id: string): Game | undefined {
  const game = recall(id, 'summary');
  const fresh = finishedCount.value > 0 ? finishedGames.get(id) : undefined;
  if (!game || game.version === fresh?.version) return game && fresh;
  return withoutNames({ ...LATER_FIELDS, ...game, leagues: game.leagues ?? (game.league ? [game.league] : []) });
}

/** Newest first. Only the server can say that one has expired, because a game can lose its expiry. */
export const storedGames = computed(() =>
  recallAll('summary')
    .flatMap(([id]) => storedGame(id) ?? [])
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt)),
);

const labels = computed(() => new Set(storedGames.value.map(({ label }) => label)));

/** Whether it was resigned for a take-back, and goes on in another game. The second label is release 1.2's. */
export const isTakenBack = (game: Game): boolean =>
  game.endedBy === 'resignation' &&
  [takeBackLabel(game), `Takes back a move of ${game.id}`].some((label) => labels.value.has(label));

/** Whether it has ended unseen, and not by the player's own doing. One who has gone on to its rematch knows. */
function isMissed({ id, endedBy, winner, rematch }: Game): boolean {
  const isOwn = endedBy === 'resignation' && winner !== 0 && seatsIn(id).includes(other(winner));
  return recall(id, 'unseen') === true && endedBy !== 'cancelled' && !isOwn && !(rematch && storedGame(rematch)?.turn);
}

/** A running clock comes first, and then a game that waits for the player. A search that found nobody was never a game. */
export const gameLists = computed(() => {
  const urgency = (game: Game): number => 2 * Number(game.turn !== 0 && game.deadline !== null) + Number(needsMe(game));
  const ended = storedGames.value.filter((game) => game.endedBy && !isSearch(game) && !isTakenBack(game));
  return {
    open: storedGames.value.filter(({ endedBy }) => !endedBy).sort((a, b) => urgency(b) - urgency(a)),
    missed: ended.filter(isMissed),
    finished: ended.filter((game) => !isMissed(game)),
  };
});
