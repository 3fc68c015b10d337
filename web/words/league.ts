// What the page says about a league's people and results.
import type { Result } from '../../client/index.ts';
import { seatsIn } from '../state/games.ts';
import { signed } from './board.ts';
import { userName } from './names.ts';

type Named = Pick<Result['users'][number], 'id' | 'name'>;

const WHY_UNRATED = {
  cancelled: 'it was called off',
  not_two_users: "it wasn't between two people",
  too_short: 'it ended before each side had moved',
  banned: 'a player was banned',
  outage: 'its time ran out after the server had been unavailable',
};

/** Those with no name, or with the name of another among `all`, are told apart by the start of their id. */
export function nameAmong(all: readonly Named[], { id, name }: Named): string {
  if (!id) return 'An erased player';
  const isShared = all.some(
    (other) => other.id !== id && other.name?.trim().toLowerCase() === name?.trim().toLowerCase(),
  );
  return name && !isShared ? userName(name) : `${name ?? 'No name'} (${id.slice(0, 4)})`;
}

/** Those of seats 1 and 2. */
export const seatNames = (all: readonly Named[], users: readonly (Named & { readonly player: number })[]): string[] =>
  [1, 2].map((seat) => {
    const user = users.find(({ player }) => player === seat);
    return user ? nameAmong(all, user) : 'A guest';
  });

/** What goes between the winner's name and the loser's. */
export function verbOf({ winner, endedBy, unrated }: Result): string {
  if (endedBy === 'timeout' && unrated === 'too_short') return ' had a no-show from ';
  return winner ? ' beat ' : ' drew with ';
}

export function changesOf({ users, winner, unrated, voidedAfter }: Result): string {
  if (voidedAfter !== null) return 'Voided';
  if (unrated) return `Unrated: ${WHY_UNRATED[unrated]}`;
  const changes = users.map(({ before, after }) => signed((after ?? 0) - (before ?? 0)));
  return (winner === 2 ? changes.reverse() : changes).join(' and ');
}

/** What a result did to this browser's player. */
export function ratingNews({ game, users, unrated, voidedAfter }: Result): string {
  if (voidedAfter !== null) return "The league's owner has voided this game.";
  if (unrated) return `This game is unrated: ${WHY_UNRATED[unrated]}.`;
  const { before, after } = users.find(({ player }) => seatsIn(game).includes(player)) ?? {};
  return before && after ? `Your rating went from ${before} to ${after} (${signed(after - before)}).` : '';
}
