// After a restore, versions and result numbers go on from above any that were given out before it.
import { StoredFloor } from './formats/format-4.ts';
import { checked } from './formats/packing.ts';
import type { Key, Table } from './table.ts';

export const FLOOR: Key = { pk: 'restore', sk: 'floor' };

/** What a new game's version and a new league's numbers count on from. It is 0 in a table that was never restored. */
export async function readFloor(table: Pick<Table, 'get'>): Promise<number> {
  const item = await table.get(FLOOR);
  return item ? checked(StoredFloor, item, 'floor').floor : 0;
}
