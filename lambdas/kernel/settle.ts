// Counts each ended game of a league exactly once, with no transaction and with no lock that it relies on.
//
// The request that ends a game leaves a due item, and then commits the head. Whoever needs the league up to date reads the
// heads of the due items, and commits those that have ended and have no marker as one batch, if nobody else has committed
// since. A batch is finished before the next is made, so by then its games have markers and its members are written.

import { isExpired, usersOf } from '../../core/rules/game.ts';
import type { Due } from '../store/formats/league.ts';
import type { LeagueStore } from '../store/leagues/league.ts';
import type { League } from '../store/leagues/ledger.ts';
import { pointerTo } from '../store/pointers.ts';
import { type Context, logUnreadable } from './context.ts';
import { memberKeyFor } from './secrets.ts';
import { type EndedGame, tally } from './tally.ts';
import { type TurnToCount, turnToCount } from './turn-to-count.ts';

/** A batch is one item, and each of its results takes about a dozen writes to finish. */
const BATCH_GAMES = 20;
const LISTED_DUES = 5 * BATCH_GAMES;

/** On average, one in so many new games of a league settles a batch, so that an unread league doesn't pile up. */
const GAMES_PER_TIDYING = 8;

/** Resolves to a state of the league that has every game that had ended before the call. */
export async function settle(context: Context, id: string): Promise<League> {
  const league = context.store.league(id);
  const turn = turnToCount(context, league.lease);
  try {
    for (let isDone = false; !isDone; ) isDone = await countAll(context, league, turn);
    // Last, because a due item that was not there any more belongs to someone else's batch.
    return await league.ledger.current(turn.waitForOthers);
  } finally {
    await turn.end();
  }
}

/** False if it has waited for someone else, and must look again. */
async function countAll(context: Context, league: LeagueStore, turn: TurnToCount): Promise<boolean> {
  let dues: Due[] = [];
  do {
    dues = await league.dues.list(LISTED_DUES, dues.at(-1));
    for (let at = 0; at < dues.length; at += BATCH_GAMES) {
      const ends = await endsOf(context, league, dues.slice(at, at + BATCH_GAMES));
      if (ends.length > 0 && !(await turn.take())) return false;
      await commitEnds(context, league, ends);
    }
  } while (dues.length === LISTED_DUES);
  return true;
}

/** For the request that has made a game. That has succeeded, so a failure here is only logged. */
export async function settleNowAndThen(context: Context, id: string): Promise<void> {
  if (Math.random() >= 1 / GAMES_PER_TIDYING) return;
  const league = context.store.league(id);
  try {
    // More than a batch is listed, so that due items which can't be counted yet don't hide the others.
    const ends = await endsOf(context, league, await league.dues.list(LISTED_DUES));
    const turn = turnToCount(context, league.lease);
    if (ends.length === 0 || !(await turn.tryToTake())) return;
    await commitEnds(context, league, ends.slice(0, BATCH_GAMES)).finally(turn.end);
  } catch (error) {
    context.report({ route: 'SETTLE', requestId: '', status: 500, error });
  }
}

interface End {
  readonly due: Due;
  readonly game: EndedGame;
}

/** The games that ended as their due items say, each once. A due item that can never come true is deleted. */
async function endsOf(context: Context, league: LeagueStore, dues: readonly Due[]): Promise<End[]> {
  const heads = await context.store.loadEach([...new Set(dues.map(({ id }) => id))]);
  const ends = new Map<string, End>();
  const spent: Due[] = [];
  for (const due of dues) {
    const head = heads.get(due.id);
    if (head instanceof Error) {
      logUnreadable(context, due.id, head);
      continue;
    }
    const game = head?.game.nonce === due.nonce ? head.game : undefined;
    // Keep the due item while the write that it announces may still arrive, however late. A game that doesn't exist yet
    // may arrive too, already won by the bot, unless another has taken its id.
    const isFree = !head || isExpired(head.game, context.now());
    if (game ? game.version < due.version : isFree && due.version === (await context.store.firstVersion())) continue;
    if (!game?.endedBy || game.endedAt !== due.endedAt || ends.has(due.id)) spent.push(due);
    else ends.set(due.id, { due, game: { ...game, endedBy: game.endedBy, endedAt: due.endedAt } });
  }
  await Promise.all(spent.map(league.dues.remove));
  return [...ends.values()];
}

/** A round is lost only to another's batch, which has most likely counted these games. */
async function commitEnds(context: Context, league: LeagueStore, ends: readonly End[]): Promise<void> {
  if (ends.length === 0) return;
  const state = await league.ledger.current();
  const counted = await league.dues.areCounted(ends.map(({ due }) => due));
  await Promise.all(ends.filter((_, index) => counted[index]).map(({ due }) => league.dues.remove(due)));
  const fresh = ends.filter((_, index) => !counted[index]);
  if (fresh.length === 0) return;

  const games = fresh.map(({ game }) => game);
  const begun = games.filter(({ endedBy }) => endedBy !== 'cancelled');
  const [people] = await Promise.all([
    league.people.each(games.flatMap(usersOf).map(memberKeyFor), state),
    ...begun.map((game) => context.store.underWay.remove(league.id, pointerTo(game))),
  ]);
  const before = { ...state, count: await league.ledger.lastNumber(state), people };
  const step = { ...tally(context, before, games), dues: fresh.map(({ due }) => due) };
  if (!(await league.ledger.commit(state, step))) await commitEnds(context, league, fresh);
}
