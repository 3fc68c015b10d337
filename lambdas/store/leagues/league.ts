// One league's items. They include every batch up to the version that `ledger.current()` gave, and may include parts of
// later ones.
import * as v from 'valibot';
import { Count, checked } from '../formats/packing.ts';
import type { Table } from '../table.ts';
import { type Dues, duesIn } from './dues.ts';
import { keyIn, partitionOf } from './keys.ts';
import { type Lease, leaseIn } from './lease.ts';
import { type Ledger, ledgerIn } from './ledger.ts';
import { type People, peopleIn } from './people.ts';
import { type Results, resultsIn } from './results.ts';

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
  readonly id: string;
  readonly ledger: Ledger;
  readonly dues: Dues;
  readonly lease: Lease;
  readonly people: People;
  readonly results: Results;
  /** The highest first, of those between two places, or starts of places. */
  rows(limit: number, between: { readonly below?: string; readonly above?: string }): Promise<Row[]>;
  removeRow(row: Row): Promise<void>;
}

const RowItem = v.object({ sk: v.string(), key: v.string(), version: Count, ttl: v.nullish(Count, null) });

export function leagueIn(table: Table, league: string, floor: () => Promise<number>): LeagueStore {
  return {
    id: league,
    ledger: ledgerIn(table, league, floor),
    dues: duesIn(table, league),
    lease: leaseIn(table, league),
    people: peopleIn(table, league),
    results: resultsIn(table, league),

    async rows(limit, { below = '~', above = '' }) {
      const items = await table.getRange(partitionOf(league), `row#${above}`, `row#${below}`, { limit });
      return items.map((item) => ({ ...checked(RowItem, item, 'row'), place: item.sk.split('#')[1] ?? '' }));
    },

    removeRow: ({ sk }) => table.delete(keyIn(league, sk)),
  };
}
