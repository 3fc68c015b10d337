// From pointers to the games that they name.
import { startOfTurn } from '../../core/rules/clock.ts';
import type { Head } from '../store/head.ts';
import type { Pointer } from '../store/pointers.ts';
import { type Context, logUnreadable } from './context.ts';
import { execute } from './loop.ts';
import { elapse } from './time.ts';

const READ = { type: 'read' } as const;

export interface Followed {
  readonly pointer: Pointer;
  /** That of the pointer's game, if it is stored. It may have expired. */
  readonly head: Head | undefined;
}

/** For up to 100 pointers. A game whose deadline has passed is ended first, and one that can't be read is left out. */
export async function follow(context: Context, pointers: readonly Pointer[]): Promise<Followed[]> {
  const heads = await context.store.loadEach([...new Set(pointers.map(({ id }) => id))]);
  // One read of the outages, from the oldest turn on, serves every game.
  const starts = [...heads.values()].flatMap((head) => (head && 'game' in head && startOfTurn(head.game)) || []);
  if (starts.length > 0) await context.store.outages.recall(Math.min(...starts), context.now());

  async function followOne(pointer: Pointer): Promise<Followed[]> {
    const loaded = heads.get(pointer.id);
    if (loaded instanceof Error) return logUnreadable(context, pointer.id, loaded) ?? [];
    const isBehind = loaded && (await elapse(context, loaded.game, READ, context.now())).step;
    const head = isBehind ? (await execute(context, pointer.id, READ)).head : loaded;
    return [{ pointer, head: head?.game.nonce === pointer.nonce ? head : undefined }];
  }
  return (await Promise.all(pointers.map(followOne))).flat();
}
