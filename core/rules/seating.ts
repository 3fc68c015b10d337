// Who gets which seat.
import { type Cell, other, type Player, sameCell } from './board.ts';
import { accepted, type Decision, type Draft, type Newcomer, REPLAYED, refused, withoutMoves } from './commands.ts';
import { claimOf, type GameState, type Holder, isErased, usersOf } from './game.ts';
import { canonicalJson } from './options.ts';
import { startTurn } from './turns.ts';

/** A create that finds its game there. `opening` is the moves that this game began with. */
export function createAgain(game: GameState, opening: readonly Cell[], draft: Draft, newcomer: Newcomer): Decision {
  const isPlayed = (cell: Cell, index: number): boolean =>
    opening[index] !== undefined && sameCell(opening[index], cell);
  const { options, leagues } = draft.origin;
  const wanted = isErased(game) ? { ...options, label: null } : options;
  const isInSame = leagues.length === game.leagues.length && leagues.every((id) => game.leagues.includes(id));
  const isSame = canonicalJson(game.options) === canonicalJson(wanted) && isInSame && draft.opening.every(isPlayed);
  return (isSame && takenBefore(game, game.options.player, newcomer)) || refused('key_reused');
}

export function join(game: GameState, invite: string, newcomer: Newcomer, now: number): Decision {
  if (game.invite !== invite) return refused('wrong_invite');
  if (game.endedBy === 'cancelled') return refused('game_over');
  const seat = other(game.options.player);
  if (game.seats[seat]) return takenBefore(game, seat, newcomer) ?? refused('game_full');
  return seatGuest(game, seat, newcomer, now);
}

/** `game_full` is for ever: this caller will never have a seat in this game. */
export function seek(game: GameState, newcomer: Newcomer, now: number): Decision {
  const replay = takenBefore(game, 1, newcomer) ?? takenBefore(game, 2, newcomer);
  if (replay) return replay;
  if (!game.awaited) return refused('game_full');
  return isWaitingAlready(game, newcomer) ? refused('already_waiting') : seatGuest(game, 2, newcomer, now);
}

/** Whether the caller's user waits in this game, by another search than this one. */
export function isWaitingAlready(game: GameState, newcomer: Newcomer): boolean {
  const { user } = newcomer(game, 1);
  return game.awaited !== 0 && user !== null && user.id === game.seats[1]?.user?.id && !takenBefore(game, 1, newcomer);
}

/** Takes a user out of a game that has ended. The label goes too, because an app may have named them in it. */
export function erase(game: GameState, user: string): Decision {
  if (!game.endedBy || !usersOf(game).includes(user)) return REPLAYED;
  const without = (holder: Holder | null): Holder | null =>
    holder?.user?.id === user ? { token: holder.token, user: null, erasedClaim: holder.user.claim } : holder;
  const seats = { 1: without(game.seats[1]), 2: without(game.seats[2]) };
  return accepted(withoutMoves({ ...game, seats, options: { ...game.options, label: null } }));
}

export const start = (game: GameState, now: number): Decision =>
  accepted(startTurn(withoutMoves({ ...game, awaited: 0, deadline: null }), now));

const seatGuest = (game: GameState, seat: Player, newcomer: Newcomer, now: number): Decision =>
  start({ ...game, seats: { ...game.seats, [seat]: newcomer(game, seat) } }, now);

/** If the caller's key took this seat, their request is a repeat, unless it now comes from another user. */
function takenBefore(game: GameState, seat: Player, newcomer: Newcomer): Decision | undefined {
  const holder = game.seats[seat];
  const caller = newcomer(game, seat);
  if (!holder || claimOf(holder) !== claimOf(caller)) return undefined;
  if (holder.erasedClaim) return refused('game_over');
  return holder.token === caller.token ? REPLAYED : refused('key_reused');
}
