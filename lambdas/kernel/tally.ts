// From ended games to their results, and to what those make of their users' standings. Nothing here reads or writes.

import { other, type Player } from '../../core/rules/board.ts';
import { type Ending, type GameState, isExpired, type User, usersOf } from '../../core/rules/game.ts';
import type { Result } from '../store/formats/format-4.ts';
import type { Member, Standing } from '../store/formats/league.ts';
import { type Context, expiryOf } from './context.ts';
import { FIRST_RATING, rate } from './ratings.ts';
import { memberKeyFor, newNonce } from './secrets.ts';

export interface EndedGame extends GameState {
  readonly endedBy: Ending;
  readonly endedAt: number;
}

const UNPLAYED = { ...FIRST_RATING, name: null, change: 0, won: 0, drawn: 0, lost: 0, streak: 0 };

/** Numbers `games` on from `count`. Of `stored`, which is by key, it gives back only the members that have changed. */
export function tally(
  keeping: Pick<Context, 'keepSeconds'>,
  count: number,
  games: readonly EndedGame[],
  stored: ReadonlyMap<string, Member>,
): { results: Result[]; members: Member[] } {
  const changed = new Map<string, Member>();

  /** A user who has been erased, or whose standing has expired, starts again under a new tag. */
  function enter({ id, name }: User, endedAt: number): Member & { standing: Standing } {
    const key = memberKeyFor(id);
    const known = changed.get(key) ?? stored.get(key);
    const past = (known && !isExpired(known, endedAt) && known.standing) || { ...UNPLAYED, id, tag: newNonce() };
    const expiresAt = expiryOf(keeping, endedAt);
    const member = {
      key,
      standing: { ...past, name: name ?? past.name },
      // A loss on time can be recorded after a later end.
      expiresAt: expiresAt && Math.max(expiresAt, (known?.standing && known.expiresAt) || 0),
    };
    changed.set(key, member);
    return member;
  }

  const results = games.map((game, index): Result => {
    const { id, winner, endedBy, moveCount, endedAt } = game;
    const unrated = whyUnrated(game);
    const seats = ([1, 2] as const).flatMap((player) => {
      const user = game.seats[player]?.user;
      return user ? { player, member: enter(user, endedAt) } : [];
    });
    const users = seats.map(({ player, member }) => {
      const { key, standing } = member;
      const opponent = unrated ? undefined : seats.find((seat) => seat.player === other(player))?.member.standing;
      if (!opponent) return { player, key, tag: standing.tag, before: null, after: null };
      const next = afterGame(standing, opponent, scoreOf(game, player));
      changed.set(key, { ...member, standing: next });
      return { player, key, tag: standing.tag, before: Math.round(standing.rating), after: Math.round(next.rating) };
    });
    const expiresAt = expiryOf(keeping, endedAt);
    return { number: count + index + 1, game: id, winner, endedBy, moveCount, endedAt, unrated, users, expiresAt };
  });
  return { results, members: [...changed.values()] };
}

function whyUnrated(game: EndedGame): Result['unrated'] {
  if (game.endedBy === 'cancelled') return 'cancelled';
  if (usersOf(game).length < 2) return 'not_two_users';
  if (game.moveCount - game.options.opening < 2) return 'too_short';
  return game.isExcused ? 'outage' : null;
}

const scoreOf = ({ winner }: EndedGame, player: Player): number => (winner ? Number(winner === player) : 0.5);

function afterGame(own: Standing, opponent: Standing, score: number): Standing {
  const next = rate(own, [[opponent, score]]);
  return {
    ...own,
    ...next,
    change: Math.round(next.rating) - Math.round(own.rating),
    won: own.won + Number(score === 1),
    drawn: own.drawn + Number(score === 0.5),
    lost: own.lost + Number(score === 0),
    streak: score === 1 ? own.streak + 1 : 0,
  };
}
