// A user's games, or a league's games under way: an item for each. A pointer is written before the head that it points to
// and is believed only as far as that head bears it out, so a move writes nothing here and there is no index to lag.
import * as v from 'valibot';
import type { Origin } from '../../core/rules/game.ts';
import { Count, checked } from './formats/packing.ts';
import { storedUntil } from './head.ts';
import { type Key, type Table, ttlOf } from './table.ts';

/**
 * A pointer starts as `open`. A user's is retired to `ended` by the request that ends its game, or else by the next list.
 * A league's is removed when the game is counted.
 */
export type ListStatus = 'open' | 'ended';

export interface Pointer {
  readonly status: ListStatus;
  readonly id: string;
  readonly nonce: string;
  readonly createdAt: number;
  /** Sorts by age, and is the same in both lists. */
  readonly place: string;
}

type Listed = Pick<Origin, 'id' | 'nonce' | 'createdAt' | 'expiresAt'>;

/** A `holder` is the id of the user or of the league. */
export interface Pointers {
  /** Up to `limit` pointers, the newest first. With `before`, only those that are older than that place. */
  list(holder: string, status: ListStatus, limit: number, before?: string): Promise<Pointer[]>;
  add(holder: string, game: Listed): Promise<void>;
  /** For a game whose end has been committed. */
  retire(holder: string, game: Listed): Promise<void>;
  remove(holder: string, pointer: Pointer): Promise<void>;
}

/** A pointer with no head may be a create that is under way, but not after this long. */
export const ORPHAN_MS = 60 * 60 * 1000;

const Stored = v.object({ id: v.string(), nonce: v.string(), createdAt: Count });

const placeOf = ({ createdAt, id, nonce }: v.InferOutput<typeof Stored>): string =>
  `${String(createdAt).padStart(15, '0')}.${id}.${nonce}`;

export function pointerTo(
  { id, nonce, createdAt }: v.InferOutput<typeof Stored>,
  status: ListStatus = 'open',
): Pointer {
  return { id, nonce, createdAt, status, place: placeOf({ id, nonce, createdAt }) };
}

export function pointersIn(table: Table, kind: 'user' | 'playing' = 'user'): Pointers {
  // The last character lets a range that ends at a place leave that place out.
  const keyOf = (holder: string, status: ListStatus, place: string): Key => ({
    pk: `${kind}#${holder}`,
    sk: `${status}#${place}#`,
  });

  async function put(holder: string, status: ListStatus, game: Listed): Promise<void> {
    const { id, nonce, createdAt } = game;
    await table.put({ ...keyOf(holder, status, placeOf(game)), id, nonce, createdAt, ttl: ttlOf(storedUntil(game)) });
  }

  return {
    async list(holder, status, limit, before = '~') {
      const items = await table.getRange(`${kind}#${holder}`, `${status}#`, `${status}#${before}`, { limit });
      return items.map((item) => pointerTo(checked(Stored, item, 'pointer'), status));
    },
    add: (holder, game) => put(holder, 'open', game),
    async retire(holder, game) {
      await put(holder, 'ended', game);
      await table.delete(keyOf(holder, 'open', placeOf(game)));
    },
    remove: (holder, { status, place }) => table.delete(keyOf(holder, status, place)),
  };
}
