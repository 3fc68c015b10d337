// The games in which this browser has a seat, as it last saw them.
import type { Game, SavedGame, Seat } from '../client/index.ts';
import { swapSeats } from '../core/rules/board.ts';
import { client } from './server.ts';
import { keep, recall, recallAll } from './storage.ts';

/** Has a `change` event whenever this tab learns something new about one of them. */
export const knownGames = new EventTarget();

export const seatsIn = (id: string): Seat['player'][] => recall(id, 'seats')?.map(({ player }) => player) ?? [];

/** Whether it is, or was, a wait for a stranger and not for the other player of a rematch. */
export const isSearch = ({ id, opponent, awaited, endedBy, users }: Game): boolean =>
  opponent === 'anyone' && (awaited !== 0 || endedBy === 'cancelled') && users.length < 2 && !recall(id, 'previous');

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
  keep(id, 'summary', { ...game, board: null, counters: null });
  if (before?.status === 'waiting') noteEndOfWait(before, game);
  if (version !== before?.version) knownGames.dispatchEvent(new Event('change'));
}

/** The API doesn't say why a game was cancelled, but the time at which the page learns of it does. */
function noteEndOfWait({ id, deadline }: Game, { turn, endedBy }: Game): void {
  if (turn) keep(id, 'unseen', true);
  if (endedBy !== 'cancelled' || recall(id, 'calledOff')) return;
  // This clock can be a second behind the server's.
  keep(id, 'calledOff', deadline && Date.parse(deadline) <= client.now() + 1000 ? 'lapsed' : 'elsewhere');
}

const OF_A_GAME = ['seats', 'invite', 'previous', 'summary', 'unseen', 'calledOff', 'interrupted', 'declined'] as const;

export function forgetGame(id: string): void {
  for (const field of OF_A_GAME) keep(id, field, undefined);
}

/** What the summaries of earlier releases lack. */
const LATER_FIELDS = {
  users: [],
  awaited: 0,
  drawOffer: 0,
  exact: false,
  clock: null,
  label: null,
  league: null,
  leagues: [],
};

export function storedGame(id: string): Game | undefined {
  const game = recall(id, 'summary');
  return game && { ...LATER_FIELDS, ...game };
}

/** Newest first. Only the server can say that one has expired, because a game can lose its expiry. */
export const storedGames = (): Game[] =>
  recallAll('summary')
    .flatMap(([id]) => storedGame(id) ?? [])
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
