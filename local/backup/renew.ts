// What a restore changes in a backup's items, so that nothing which was given out before stands for something else.
import { floorAt } from '../../core/contract/restores.ts';
import { FLOOR } from '../../lambdas/store/floor.ts';
import { HEAD_SORT_KEY } from '../../lambdas/store/head.ts';
import { OUTAGES } from '../../lambdas/store/outages.ts';
import type { Item } from '../../lambdas/store/table.ts';
import { timedHeadsIn } from '../events/deadlines.ts';
import { ALIVE } from '../notes.ts';
import type { Sqlite } from '../sqlite/database.ts';
import { dropUnchosenExpiry } from '../sqlite/expiry.ts';
import { readItem, readPages, writeAll } from '../sqlite/rows.ts';

export interface Restoring {
  /** Whether the stored expiries are wanted, even if nobody had chosen them. */
  readonly keepsExpiry: boolean;
}

const NUMBERED = `sk IN ('${HEAD_SORT_KEY}', 'league') OR pk IN ('${OUTAGES}', '${FLOOR.pk}')`;

/** Returns how many games have lost their expiry. `modifiedAt` is the backup file's time. */
export function renew(database: Sqlite, { keepsExpiry }: Restoring, modifiedAt: number): number {
  const now = Date.now();
  const at = Number(readItem(database, ALIVE)?.at ?? guessTimeOf(database, modifiedAt));

  // The backup may come from a machine whose clock is ahead.
  let floor = floorAt(now);
  for (const { items } of readPages(database, NUMBERED)) {
    floor = Math.max(floor, ...items.map((item) => Number(item.count ?? item.version ?? item.floor ?? 0) + 1));
  }

  function renewed(item: Item): Item {
    if (item.pk === OUTAGES) return { ...item, to: item.to ?? at };
    return item.sk === HEAD_SORT_KEY ? { ...item, version: floor } : { ...item, count: floor };
  }
  for (const { items } of readPages(database, NUMBERED)) writeAll(database, items.map(renewed));
  writeAll(database, [
    { ...FLOOR, floor },
    { ...ALIVE, at },
  ]);
  return dropUnchosenExpiry(database, keepsExpiry, now);
}

/** A backup of release 1.2 has no note of its time, and copying a file can change that. But no deadline in it had come yet. */
const guessTimeOf = (database: Sqlite, modifiedAt: number): number =>
  timedHeadsIn(database).reduce((time, { deadline }) => Math.min(time, Number(deadline) - 1), Math.floor(modifiedAt));
