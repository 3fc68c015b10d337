// Takes a user out of games. Each game is counted first, or a loser could dodge a loss.

import type { Head } from '../store/head.ts';
import { pointerTo } from '../store/pointers.ts';
import type { Context } from './context.ts';
import { execute } from './loop.ts';
import { memberKeyFor } from './secrets.ts';
import { eraseMember, settle } from './settle.ts';

export async function eraseFromEach(context: Context, user: string, heads: readonly Head[]): Promise<void> {
  const open = heads.filter(({ game }) => !game.endedBy);
  await Promise.all(open.map(({ game }) => execute(context, game.id, { type: 'withdraw', user })));
  for (const league of new Set(heads.flatMap(({ game }) => game.league ?? []))) await settle(context, league);
  await Promise.all(heads.map(({ game }) => execute(context, game.id, { type: 'erase', user })));
}

/** For a rematch that has copied a user whose erasure was under way. */
export async function eraseFromRematch(context: Context, user: string, head: Head): Promise<void> {
  await eraseFromEach(context, user, [head]);
  const { pointers } = context.store;
  for (const status of ['open', 'ended'] as const) await pointers.remove(user, pointerTo(head.game, status));
  // While they have other games, the erasure is still under way, and those must be counted first.
  const others = [...(await pointers.list(user, 'open', 1)), ...(await pointers.list(user, 'ended', 1))];
  if (head.game.league && others.length === 0) await eraseMember(context, head.game.league, memberKeyFor(user));
}
