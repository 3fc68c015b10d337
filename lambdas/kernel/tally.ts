// From ended games to their results, and to what those make of their users' standings. Nothing here reads or writes.

import { other, type Player } from '../../core/rules/board.ts';
import { type Ending, type GameState, type User, usersOf } from '../../core/rules/game.ts';
import type { Result, Settings } from '../store/formats/format-4.ts';
import type { Standing } from '../store/formats/league.ts';
import { isOn, type Person, standingAt, unknownPerson } from '../store/leagues/people.ts';
import { type Context, expiryOf } from './context.ts';
import { FIRST_RATING, rate } from './ratings.ts';
import { memberKeyFor, newNonce } from './secrets.ts';

export interface EndedGame extends GameState {
  readonly endedBy: Ending;
  readonly endedAt: number;
}

/** A league before some games are counted. */
interface Before {
  /** The number of its last result. */
  readonly count: number;
  readonly settings: Settings | undefined;
  /** By key, those of the games' users that it knows. */
  readonly people: ReadonlyMap<string, Person>;
}

const UNPLAYED = { ...FIRST_RATING, name: null, change: 0, won: 0, drawn: 0, lost: 0, streak: 0 };

export function tally(
  keeping: Pick<Context, 'keepSeconds'>,
  before: Before,
  games: readonly EndedGame[],
): { results: Result[]; people: Person[] } {
  const people = new Map(before.people);

  /** A user who has been erased, or whose standing has expired, starts again under a new tag. */
  function enter({ id, name }: User, game: EndedGame): Person & { standing: Standing } {
    const key = memberKeyFor(id);
    const known = people.get(key) ?? unknownPerson(key);
    const past = standingAt(known, game.endedAt);
    const expiresAt = expiryOf(keeping, game.endedAt);
    const makesMember = game.endedBy !== 'cancelled' && !wasOn(before.settings?.closings, game);
    const person = {
      ...known,
      standing: { ...(past ?? { ...UNPLAYED, id, tag: newNonce() }), name: name ?? past?.name ?? null },
      // A loss on time can be recorded after a later end.
      expiresAt: expiresAt && Math.max(expiresAt, (known.standing && known.expiresAt) || 0),
      isOutsider: !makesMember && (!past || known.isOutsider),
    };
    people.set(key, person);
    return person;
  }

  const results = games.map((game, index): Result => {
    const { id, winner, endedBy, moveCount, endedAt } = game;
    const seats = ([1, 2] as const).flatMap((player) => {
      const user = game.seats[player]?.user;
      return user ? { player, person: enter(user, game) } : [];
    });
    const hasBanned = seats.some(({ person }) => wasOn(person.role?.bans, game));
    const unrated = whyUnrated(game, hasBanned);
    const users = seats.map(({ player, person }) => {
      const { key, standing } = person;
      const opponent = unrated ? undefined : seats.find((seat) => seat.player === other(player))?.person.standing;
      if (!opponent) return { player, key, tag: standing.tag, before: null, after: null };
      const next = afterGame(standing, opponent, scoreOf(game, player));
      people.set(key, { ...person, standing: next });
      return { player, key, tag: standing.tag, before: Math.round(standing.rating), after: Math.round(next.rating) };
    });
    const number = before.count + index + 1;
    const expiresAt = expiryOf(keeping, endedAt);
    return { number, game: id, winner, endedBy, moveCount, endedAt, unrated, users, expiresAt };
  });
  return { results, people: [...people.values()] };
}

/**
 * Whether a ban or a closing held when the game ended. An owner's change is made only once every recorded end has been
 * counted, so no clocks need be compared. But a loss on time may be recorded long after it happened.
 */
const wasOn = (switches: readonly number[] | undefined, { endedBy, endedAt }: EndedGame): boolean =>
  isOn(endedBy === 'timeout' ? switches?.filter((time) => time < endedAt) : switches);

function whyUnrated(game: EndedGame, hasBanned: boolean): Result['unrated'] {
  if (game.endedBy === 'cancelled') return 'cancelled';
  if (usersOf(game).length < 2) return 'not_two_users';
  if (game.moveCount - game.options.opening < 2) return 'too_short';
  if (hasBanned) return 'banned';
  return game.isExcused ? 'outage' : null;
}

const scoreOf = ({ winner }: Pick<Result, 'winner'>, player: Player): number =>
  winner ? Number(winner === player) : 0.5;

/** `times` is −1 to take a game out again. */
const countScore = (own: Standing, score: number, times: number): Standing => ({
  ...own,
  won: own.won + times * Number(score === 1),
  drawn: own.drawn + times * Number(score === 0.5),
  lost: own.lost + times * Number(score === 0),
});

function afterGame(own: Standing, opponent: Standing, score: number): Standing {
  const next = rate(own, [[opponent, score]]);
  const change = Math.round(next.rating) - Math.round(own.rating);
  return { ...countScore(own, score, 1), ...next, change, streak: score === 1 ? own.streak + 1 : 0 };
}

/** What voiding a result makes of its users. One who has since been erased, or has expired, is left out. */
export function untally(result: Result, people: ReadonlyMap<string, Person>, now: number): Person[] {
  return result.users.flatMap(({ player, key, tag, before, after }) => {
    const person = people.get(key);
    const own = standingAt(person, now);
    if (!person || own?.tag !== tag || before === null || after === null) return [];
    const next = countScore(own, scoreOf(result, player), -1);
    const streak = Math.min(own.streak, next.won);
    return { ...person, standing: { ...next, rating: own.rating - (after - before), streak } };
  });
}
