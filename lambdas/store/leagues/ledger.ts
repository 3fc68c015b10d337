// A league's one committing item. A batch is committed in it, copied to the other items, and then taken out again.
import * as v from 'valibot';
import { Batch } from '../formats/format-4.ts';
import { asJson, type Member, type Standing } from '../formats/league.ts';
import { Count, checked } from '../formats/packing.ts';
import { type Condition, type Item, type Table, ttlOf } from '../table.ts';
import { keyIn, markerKey, memberKey, membershipsOf, resultKey, rowKey } from './keys.ts';

export interface League {
  /** Rises with every batch. It is 0 before the first. */
  readonly version: number;
  /** The number of the last result. */
  readonly count: number;
}

export interface Ledger {
  /** The league as it is now, once its last batch has been finished. `wait` gives whoever made that batch time to do so. */
  current(wait?: () => Promise<void>): Promise<League>;
  /** The number of the result before the next one. */
  lastNumber(league: League): Promise<number>;
  /** Commits and finishes a batch. False if the league is no longer `previous`. */
  commit(previous: League, batch: Batch): Promise<boolean>;
}

const Stored = v.object({ version: Count, count: Count, batch: v.optional(asJson(Batch)) });

/**
 * DynamoDB deletes expired items days late and in any order. So an item that neutralises another, as a marker does a
 * due item, is kept this much longer.
 */
export const GUARD_MS = 30 * 24 * 60 * 60 * 1000;

/** Only a user with a rated game is in the table. */
export const isListed = (standing: Standing | null | undefined): standing is Standing =>
  !!standing && standing.won + standing.drawn + standing.lost > 0;

const stillAt = (version: number): Condition => (version ? { is: 'equal', values: { version } } : { is: 'absent' });

export function ledgerIn(table: Table, league: string, floor: () => Promise<number>): Ledger {
  const own = keyIn(league, 'league');
  const lastNumber = async ({ version, count }: League): Promise<number> => (version ? count : floor());

  async function read(): Promise<League & { batch?: Batch }> {
    const item = await table.get(own);
    return item ? checked(Stored, item, 'league') : { version: 0, count: 0 };
  }

  /** Anyone may repeat this at any time, and its writes may land late. */
  async function finish({ version, count }: League, { results, members, dues, oldRows }: Batch): Promise<void> {
    const overOlder = (item: Item): Promise<boolean> =>
      table.put({ ...item, version }, { is: 'absent_or_below', attribute: 'version', value: version });
    const addRow = async ({ key, standing, expiresAt }: Member): Promise<unknown> =>
      isListed(standing) &&
      table.put({ ...keyIn(league, rowKey(standing, version)), key, version, ttl: ttlOf(expiresAt) });

    // A member's new row comes before the member, and the old one goes after, so a reader always finds one of them.
    await Promise.all([
      ...members.map(addRow),
      ...results.map((result) =>
        table.put({
          ...keyIn(league, resultKey(result.number)),
          result: JSON.stringify(result),
          ttl: ttlOf(result.expiresAt),
        }),
      ),
      ...dues.map((due) => table.put({ ...keyIn(league, markerKey(due)), ttl: due.ttl && due.ttl + GUARD_MS / 1000 })),
    ]);
    await Promise.all(
      members.map((member) =>
        overOlder({
          ...keyIn(league, memberKey(member.key)),
          member: JSON.stringify(member),
          ttl: ttlOf(member.expiresAt),
        }),
      ),
    );
    await Promise.all([
      ...[...oldRows, ...dues.map(({ sk }) => sk)].map((sk) => table.delete(keyIn(league, sk))),
      // An erasure goes by this, so it says "erased" only once the member does.
      ...members.map(({ key, standing, expiresAt }) =>
        overOlder({ pk: membershipsOf(key), sk: league, erased: standing ? null : 1, ttl: ttlOf(expiresAt) }),
      ),
    ]);
    // This item never expires, so it keeps only its numbers.
    await table.put({ ...own, version, count }, stillAt(version));
  }

  return {
    async current(wait) {
      const { batch, ...state } = await read();
      if (batch && wait) {
        const later = await wait().then(read);
        if (!later.batch || later.version > state.version) return state;
      }
      if (batch) await finish(state, batch);
      return state;
    },

    lastNumber,

    async commit(previous, batch) {
      // A backup that lacked only this item has members with versions from before the restore.
      const version = (previous.version || (await floor())) + 1;
      const next = { version, count: (await lastNumber(previous)) + batch.results.length };
      if (!(await table.put({ ...own, ...next, batch: JSON.stringify(batch) }, stillAt(previous.version))))
        return false;
      await finish(next, batch);
      return true;
    },
  };
}
