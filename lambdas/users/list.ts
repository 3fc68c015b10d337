// A user's games, from their pointers. Each list tidies the pointers that it passes.

import type { GameList, GameWithSeats, UserGameList } from '../../core/contract/answers.ts';
import { MAX_LISTED } from '../../core/contract/limits.ts';
import { isExpired, usersOf } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { type Followed, follow } from '../kernel/follow.ts';
import { inviteFor, memberKeyFor, tokenOfUser, userIdFor } from '../kernel/secrets.ts';
import { viewOf } from '../kernel/view.ts';
import type { Head } from '../store/head.ts';
import { type ListStatus, ORPHAN_MS, type Pointer } from '../store/pointers.ts';
import { unlessUnavailable } from '../store/table.ts';
import { requireOperator } from './operator.ts';

/** Each costs a read unit. A request that has found no game among so many answers with none, and with a `next`. */
const MOST_POINTERS = 200;

export async function listGames(context: Context, { query, headers }: Request<'listGames'>): Promise<Answer> {
  const id = userIdFor(headers['user-key']);
  const { games, next } = await pageOf(context, id, query);
  const list: GameList = {
    user: { id },
    games: games.map(({ head }) => asSeenBy(headers['user-key'], id, head)),
    next,
  };
  return json(200, list);
}

export async function listUserGames(context: Context, request: Request<'listUserGames'>): Promise<Answer> {
  requireOperator(context, request);
  const { id } = request.params;
  const { games, next } = await pageOf(context, id, request.query);
  const list: UserGameList = { user: { id }, games: games.map(({ head }) => ({ game: viewOf(head) })), next };
  return json(200, list);
}

async function pageOf(context: Context, user: string, query: Request<'listGames'>['query']): Promise<Page> {
  const { status, limit } = query;
  let page = await gamesAmong(context, user, status, limit, query.after);
  for (let left = MOST_POINTERS - limit; page.games.length === 0 && page.next && left > 0; left -= MAX_LISTED) {
    page = await gamesAmong(context, user, status, Math.min(left, MAX_LISTED), page.next);
  }
  const games = page.games.slice(0, limit);
  return { games, next: (page.games.length > limit && games.at(-1)?.place) || page.next };
}

interface Page {
  readonly games: readonly { readonly place: string; readonly head: Head }[];
  readonly next: string | null;
}

/** The games of this status among the next `count` pointers. */
async function gamesAmong(
  context: Context,
  user: string,
  status: ListStatus,
  count: number,
  after?: string,
): Promise<Page> {
  const found = await newestPointers(context, user, status, count + 1, after);
  const pointers = found.slice(0, count);
  const gameAt = async (followed: Followed): Promise<Page['games']> => {
    const head = await ifBorneOut(context, user, followed);
    return head && (head.game.endedBy !== null) === (status === 'ended')
      ? [{ place: followed.pointer.place, head }]
      : [];
  };
  const games = (await Promise.all((await follow(context, pointers)).map(gameAt))).flat();
  return { games, next: (found.length > count && pointers.at(-1)?.place) || null };
}

/** An ended game may not have been retired yet. Retiring adds to `ended` first, so `open` is read first. */
async function newestPointers(
  { store }: Context,
  user: string,
  status: ListStatus,
  limit: number,
  before?: string,
): Promise<Pointer[]> {
  const open = await store.pointers.list(user, 'open', limit, before);
  if (status === 'open') return open;
  const ended = await store.pointers.list(user, 'ended', limit, before);
  const byPlace = new Map([...ended, ...open].map((pointer) => [pointer.place, pointer]));
  return [...byPlace.values()].sort((a, b) => (a.place < b.place ? 1 : -1));
}

/** The head, if it bears the pointer out. A pointer that is no more use in `open` goes. */
async function ifBorneOut(context: Context, user: string, { pointer, head }: Followed): Promise<Head | undefined> {
  const { store, now } = context;
  if (!head || isExpired(head.game, now())) {
    if (now() > pointer.createdAt + ORPHAN_MS) await drop(context, user, pointer, head).catch(unlessUnavailable);
    return undefined;
  }
  const { game } = head;
  if (!usersOf(game).includes(user)) {
    // While the game waits, this user's join may still come.
    if (!game.awaited) await store.pointers.remove(user, pointer).catch(unlessUnavailable);
    return undefined;
  }
  if (game.endedBy && pointer.status === 'open') await store.pointers.retire(user, game).catch(unlessUnavailable);
  return head;
}

/** An expired game that ended in a league is still stored, so its pointer moves to where only an erasure looks. */
async function drop({ store }: Context, user: string, pointer: Pointer, head: Head | undefined): Promise<void> {
  if (head?.game.endedAt) await store.pointers.add(memberKeyFor(user), head.game);
  await store.pointers.remove(user, pointer);
}

function asSeenBy(userKey: string, id: string, head: Head): GameWithSeats {
  const { game } = head;
  const seats = ([1, 2] as const).flatMap((player) => {
    const user = game.seats[player]?.user;
    return user?.id === id ? { player, token: tokenOfUser(userKey, user) } : [];
  });
  // While a game with an invite waits, its only user is its host.
  return { game: viewOf(head), seats, invite: game.invite && game.awaited ? inviteFor(userKey, game) : undefined };
}
