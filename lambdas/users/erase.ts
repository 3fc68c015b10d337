// Erases a user, game by game: end it, count it, take the user out of its head, and drop its pointer. The pointer goes
// last, so whatever a crash leaves undone is found again.

import type { Erasure } from '../../core/contract/answers.ts';
import { isExpired, usersOf } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { type Context, expiryOf, logUnreadable } from '../kernel/context.ts';
import { eraseFromEach, eraseMember } from '../kernel/erase.ts';
import { memberKeyFor, userIdFor } from '../kernel/secrets.ts';
import type { Head } from '../store/head.ts';
import { type ListStatus, ORPHAN_MS, type Pointer } from '../store/pointers.ts';
import { UnreadableItemError } from '../store/table.ts';
import { requireOperator } from './operator.ts';

const GAMES_AT_ONCE = 20;

/** No further step is begun after this, so that the last one ends within the table's time limit. */
const BUDGET_MS = 2000;

export const eraseUser = (context: Context, { headers }: Request<'eraseUser'>): Promise<Answer> =>
  erase(context, userIdFor(headers['user-key']));

export function eraseAnyUser(context: Context, request: Request<'eraseAnyUser'>): Promise<Answer> {
  requireOperator(context, request);
  return erase(context, request.params.id);
}

async function erase(context: Context, user: string): Promise<Answer> {
  const end = performance.now() + BUDGET_MS;
  for await (const _ of stepsOfErasing(context, user)) {
    if (performance.now() > end) return json(202, { done: false } satisfies Erasure);
  }
  return json(200, { done: true } satisfies Erasure);
}

/** Yields whenever it has made progress that lasts. */
async function* stepsOfErasing(context: Context, user: string): AsyncGenerator<void> {
  const key = memberKeyFor(user);
  const unreadable = new Set<string>();
  // A rematch copies its users, so the lists are read again until nothing is left.
  while (await eraseSome(context, user, unreadable)) yield;
  for (const league of await context.store.leaguesOf(key)) yield await eraseMember(context, league, user);
  if (unreadable.size > 0) throw new UnreadableItemError(`${unreadable.size} of the user's games can't be read.`);
}

/**
 * Resolves to whether it found anything to do. A pointer whose game may be about to seat the user is moved under their
 * member key. There it no longer holds their id, and the next erasure still finds the game.
 */
async function eraseSome(context: Context, user: string, unreadable: Set<string>): Promise<boolean> {
  const { store, now } = context;
  const aside = memberKeyFor(user);
  const list = async (owner: string, status: ListStatus): Promise<Pointer[]> => {
    const found = await store.pointers.list(owner, status, GAMES_AT_ONCE + unreadable.size);
    return found.filter(({ id }) => !unreadable.has(id)).slice(0, GAMES_AT_ONCE);
  };
  // A list retires a pointer by adding it to `ended` first, so `open` is read first.
  const own = [...(await list(user, 'open')), ...(await list(user, 'ended'))];
  const [owner, pointers] = own.length > 0 ? [user, own] : [aside, await list(aside, 'open')];
  const heads = await store.loadEach([...new Set(pointers.map(({ id }) => id))]);

  const seated = new Set<Head>();
  const spent: Pointer[] = [];
  const unsure: Pointer[] = [];
  for (const pointer of pointers) {
    const head = heads.get(pointer.id);
    if (head instanceof Error) {
      logUnreadable(context, pointer.id, head);
      unreadable.add(pointer.id);
    } else if (head?.game.nonce === pointer.nonce && usersOf(head.game).includes(user)) {
      seated.add(head);
      spent.push(pointer);
    } else (mayComeTrue(pointer, head, now()) ? unsure : spent).push(pointer);
  }

  await eraseFromEach(context, user, [...seated]);
  if (owner === user) {
    const setAside = (pointer: Pointer): Promise<void> =>
      store.pointers.add(aside, { ...pointer, expiresAt: expiryOf(context, now()) });
    await Promise.all(unsure.map(setAside));
    spent.push(...unsure);
  }
  await Promise.all(spent.map((pointer) => store.pointers.remove(owner, pointer)));
  return owner === user || unsure.length < pointers.length;
}

/** A pointer is written before the commit that makes its game, or that gives its user the free seat. */
function mayComeTrue(pointer: Pointer, head: Head | undefined, now: number): boolean {
  if (!head || isExpired(head.game, now)) return now <= pointer.createdAt + ORPHAN_MS;
  return head.game.nonce === pointer.nonce && head.game.awaited !== 0;
}
