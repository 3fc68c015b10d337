// One league's items. They include every batch up to the version that `ledger.current()` gave, and may include parts of
// later ones.
import * as v from 'valibot';
import { Result } from '../formats/format-4.ts';
import { asJson, Member } from '../formats/league.ts';
import { Count, checked } from '../formats/packing.ts';
import type { Table } from '../table.ts';
import { type Dues, duesIn } from './dues.ts';
import { keyIn, memberKey, membershipsOf, partitionOf, resultKey } from './keys.ts';
import { type Lease, leaseIn } from './lease.ts';
import { type Ledger, ledgerIn } from './ledger.ts';

export interface StoredMember extends Member {
  /** That of the batch that wrote it. */
  readonly version: number;
}

/**
 * A row gives a member a place in the order of ratings. It may be out of date, so what is shown comes from the member.
 */
export interface Row {
  readonly sk: string;
  readonly place: string;
  readonly key: string;
  readonly version: number;
  readonly ttl: number | null;
}

export interface LeagueStore {
  readonly ledger: Ledger;
  readonly dues: Dues;
  readonly lease: Lease;
  /** By key, for up to 100. */
  members(keys: readonly string[]): Promise<Map<string, StoredMember>>;
  /** The first that are still stored, of those after the number `after` and up to `last`. */
  results(after: number, last: number, limit: number): Promise<Result[]>;
  /** The highest first, of those between two places, or starts of places. */
  rows(limit: number, between: { readonly below?: string; readonly above?: string }): Promise<Row[]>;
  removeRow(row: Row): Promise<void>;
}

const MemberItem = v.object({ member: asJson(Member), version: Count });
const ResultItem = v.object({ result: asJson(Result) });
const RowItem = v.object({ sk: v.string(), key: v.string(), version: Count, ttl: v.nullish(Count, null) });

export function leagueIn(table: Table, league: string, floor: () => Promise<number>): LeagueStore {
  const pk = partitionOf(league);
  return {
    ledger: ledgerIn(table, league, floor),
    dues: duesIn(table, league),
    lease: leaseIn(table, league),

    async members(keys) {
      const wanted = [...new Set(keys)].map((key) => keyIn(league, memberKey(key)));
      const items = wanted.length > 0 ? await table.getEach(wanted) : [];
      const found = items.flatMap((item) => (item ? checked(MemberItem, item, 'member') : []));
      return new Map(found.map(({ member, version }) => [member.key, { ...member, version }]));
    },

    async results(after, last, limit) {
      const items = after < last ? await table.getRange(pk, resultKey(last), resultKey(after + 1), { limit }) : [];
      return items.map((item) => checked(ResultItem, item, 'result').result);
    },

    async rows(limit, { below = '~', above = '' }) {
      const items = await table.getRange(pk, `row#${above}`, `row#${below}`, { limit });
      return items.map((item) => ({ ...checked(RowItem, item, 'row'), place: item.sk.split('#')[1] ?? '' }));
    },

    removeRow: ({ sk }) => table.delete(keyIn(league, sk)),
  };
}

export async function leaguesOf(table: Table, key: string): Promise<string[]> {
  return (await table.getRange(membershipsOf(key), '!', '~')).flatMap(({ sk, erased }) => (erased ? [] : sk));
}
