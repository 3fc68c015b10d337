// A user's games, from their pointers. Each list tidies the pointers that it passes.

import type { GameList, GameWithSeats } from '../../core/contract/answers.ts';
import { MAX_LISTED } from '../../core/contract/limits.ts';
import { startOfTurn } from '../../core/rules/clock.ts';
import { isExpired, usersOf } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { type Context, logUnreadable } from '../kernel/context.ts';
import { execute } from '../kernel/loop.ts';
import { inviteFor, memberKeyFor, tokenOfUser, userIdFor } from '../kernel/secrets.ts';
import { elapse } from '../kernel/time.ts';
import { viewOf } from '../kernel/view.ts';
import type { Head } from '../store/head.ts';
import { type ListStatus, ORPHAN_MS, type Pointer } from '../store/pointers.ts';
import { unlessUnavailable } from '../store/table.ts';

/** Each costs a read unit. A request that has found no game among so many answers with none, and with a `next`. */
const MOST_POINTERS = 200;

const READ = { type: 'read' } as const;

export async function listGames(context: Context, { query, headers }: Request<'listGames'>): Promise<Answer> {
  const { status, limit } = query;
  const user = userIdFor(headers['user-key']);
  let page = await gamesAmong(context, user, status, limit, query.after);
  for (let left = MOST_POINTERS - limit; page.games.length === 0 && page.next && left > 0; left -= MAX_LISTED) {
    page = await gamesAmong(context, user, status, Math.min(left, MAX_LISTED), page.next);
  }
  const games = page.games.slice(0, limit);
  const list: GameList = {
    user: { id: user },
    games: games.map(({ head }) => asSeenBy(headers['user-key'], user, head)),
    next: (page.games.length > limit && games.at(-1)?.place) || page.next,
  };
  return json(200, list);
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
  const heads = await context.store.loadEach([...new Set(pointers.map(({ id }) => id))]);
  // One read of the outages, from the oldest turn on, serves every game.
  const starts = [...heads.values()].flatMap((head) => (head && 'game' in head && startOfTurn(head.game)) || []);
  if (starts.length > 0) await context.store.outages.recall(Math.min(...starts), context.now());
  const gameAt = async (pointer: Pointer): Promise<Page['games']> => {
    const loaded = heads.get(pointer.id);
    const head =
      loaded instanceof Error
        ? logUnreadable(context, pointer.id, loaded)
        : await follow(context, user, pointer, loaded);
    return head && (head.game.endedBy !== null) === (status === 'ended') ? [{ place: pointer.place, head }] : [];
  };
  const games = (await Promise.all(pointers.map(gameAt))).flat();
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

/** The head, if it bears the pointer out, with its deadline brought up to date. A pointer that is no more use in `open` goes. */
async function follow(
  context: Context,
  user: string,
  pointer: Pointer,
  loaded: Head | undefined,
): Promise<Head | undefined> {
  const { store, now } = context;
  const isBehind = loaded && (await elapse(context, loaded.game, READ, now())).step;
  const head = isBehind ? (await execute(context, pointer.id, READ)).head : loaded;
  if (head?.game.nonce !== pointer.nonce || isExpired(head.game, now())) {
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
  if (head?.game.nonce === pointer.nonce && head.game.endedAt) await store.pointers.add(memberKeyFor(user), head.game);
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
