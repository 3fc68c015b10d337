// Takes a user out of games and leagues. Each game is counted first, or a loser could dodge a loss.

import type { Head } from '../store/head.ts';
import { GUARD_MS } from '../store/leagues/batch.ts';
import { isBanned } from '../store/leagues/people.ts';
import { pointerTo } from '../store/pointers.ts';
import type { Context } from './context.ts';
import { execute } from './loop.ts';
import { memberKeyFor } from './secrets.ts';
import { settle } from './settle.ts';

export async function eraseFromEach(context: Context, user: string, heads: readonly Head[]): Promise<void> {
  const open = heads.filter(({ game }) => !game.endedBy);
  await Promise.all(open.map(({ game }) => execute(context, game.id, { type: 'withdraw', user })));
  for (const league of new Set(heads.flatMap(({ game }) => game.leagues))) await settle(context, league);
  await Promise.all(heads.map(({ game }) => execute(context, game.id, { type: 'erase', user })));
}

/** For a rematch that has copied a user whose erasure was under way. */
export async function eraseFromRematch(context: Context, user: string, head: Head): Promise<void> {
  await eraseFromEach(context, user, [head]);
  const { pointers } = context.store;
  for (const status of ['open', 'ended'] as const) await pointers.remove(user, pointerTo(head.game, status));
  // While they have other games, the erasure is still under way, and those must be counted first.
  const others = [...(await pointers.list(user, 'open', 1)), ...(await pointers.list(user, 'ended', 1))];
  if (others.length === 0) for (const league of head.game.leagues) await eraseMember(context, league, user);
}

/** Takes a user's standing and role out of the league, all but a ban. Their games must have been counted first. */
export async function eraseMember({ store, now }: Context, id: string, user: string): Promise<void> {
  const { ledger, people } = store.league(id);
  // The items stay for a while, empty, so that a late copy of an older one can't come back.
  const expiresAt = now() + GUARD_MS;
  for (let isDone = false; !isDone; ) {
    const league = await ledger.current();
    const person = await people.one(memberKeyFor(user), league);
    const emptied = { id: null, isNamed: false, name: null, expiresAt: isBanned(person) ? null : expiresAt };
    const role = person.role && { ...person.role, ...emptied };
    const owner = league.settings?.owner === user ? null : (league.settings?.owner ?? null);
    const settings = role && league.settings && { ...league.settings, owner };
    isDone = await ledger.commit(league, { settings, people: [{ ...person, standing: null, expiresAt, role }] });
  }
}
