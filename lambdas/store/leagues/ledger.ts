// A league's one committing item. A batch is committed in it, copied to the other items, and then taken out again.
import * as v from 'valibot';
import { Batch, Settings } from '../formats/format-4.ts';
import { asJson } from '../formats/league.ts';
import { Count, checked } from '../formats/packing.ts';
import type { Condition, Table } from '../table.ts';
import { type Beside, batchOf, copyBatch, type Step } from './batch.ts';
import { keyIn, SETTINGS_KEY } from './keys.ts';

export interface League {
  /** Rises with every batch. It is 0 before the first. */
  readonly version: number;
  /** The number of the last result. */
  readonly count: number;
  /** The results after this number are in their users' histories too. */
  readonly indexedAfter: number;
  /** Whether it has never had an owner or a result. */
  readonly isUnclaimed: boolean;
  /** Every change by an owner writes them. So a league with none has no roles or voids to read either. */
  readonly settings: Settings | undefined;
}

export interface Ledger {
  /** The league as it is now, once its last batch has been finished. `wait` gives whoever made that batch time to do so. */
  current(wait?: () => Promise<void>): Promise<League>;
  /** With every change that has been confirmed. It finishes no batch. */
  settings(): Promise<Settings | undefined>;
  /** The number of the result before the next one. */
  lastNumber(league: League): Promise<number>;
  /** Commits and finishes a batch. False if the league is no longer `previous`. */
  commit(previous: League, step: Step): Promise<boolean>;
}

/** Release 1.2 drops what it doesn't know of this item. So the absence of each later attribute says what is true of its work. */
const Stored = v.object({
  version: Count,
  count: Count,
  indexedAfter: v.optional(Count),
  unclaimed: v.nullish(v.literal(1), null),
  batch: v.optional(asJson(Batch)),
  outsiders: v.optional(v.array(v.string()), []),
});
type Stored = v.InferOutput<typeof Stored>;

const SettingsItem = v.object({ settings: asJson(Settings) });

const EMPTY: Stored = { version: 0, count: 0, unclaimed: 1, outsiders: [] };

const stillAt = (version: number): Condition => (version ? { is: 'equal', values: { version } } : { is: 'absent' });

export function ledgerIn(table: Table, league: string, floor: () => Promise<number>): Ledger {
  const own = keyIn(league, 'league');
  const lastNumber = async ({ version, count }: League): Promise<number> => (version ? count : floor());

  async function read(): Promise<Stored> {
    const item = await table.get(own);
    return item ? checked(Stored, item, 'league') : EMPTY;
  }

  async function settings(): Promise<Settings | undefined> {
    const item = await table.get(keyIn(league, SETTINGS_KEY));
    return item && checked(SettingsItem, item, 'settings').settings;
  }

  async function finish({
    batch,
    outsiders,
    noted,
    indexedAfter,
    ...numbers
  }: Omit<Stored, 'outsiders'> & Beside): Promise<void> {
    if (!batch) return;
    await copyBatch(table, league, numbers.version, batch, { outsiders, noted });
    // This item never expires, so it keeps only its numbers.
    await table.put({ ...own, ...numbers, indexedAfter: indexedAfter ?? null }, stillAt(numbers.version));
  }

  return {
    async current(wait) {
      const stored = await read();
      const later = stored.batch && wait ? await wait().then(read) : stored;
      if (later.batch && later.version === stored.version) await finish(stored);
      const { version, count, indexedAfter = count, unclaimed } = stored;
      return { version, count, indexedAfter, isUnclaimed: unclaimed === 1, settings: await settings() };
    },

    settings,
    lastNumber,

    async commit(previous, step) {
      const { batch, outsiders, noted } = batchOf(step);
      const last = await lastNumber(previous);
      const next = {
        // A backup that lacked only this item has members with versions from before the restore.
        version: (previous.version || (await floor())) + 1,
        count: last + batch.results.length,
        indexedAfter: previous.version ? previous.indexedAfter : last,
        unclaimed: previous.isUnclaimed && batch.results.length === 0 && !batch.settings?.owner ? (1 as const) : null,
      };
      const item = { ...own, ...next, batch: JSON.stringify(batch), outsiders: outsiders.length ? outsiders : null };
      if (!(await table.put(item, stillAt(previous.version)))) return false;
      await finish({ ...next, batch, outsiders, noted });
      return true;
    },
  };
}
