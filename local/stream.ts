import { HEAD_SORT_KEY } from '../lambdas/store/head.ts';
import type { Item, Table } from '../lambdas/store/table.ts';

/** A table on which the outcome of each `put` goes through `around`. */
export function withWrites(table: Table, around: (item: Item, write: Promise<boolean>) => Promise<boolean>): Table {
  const { put, putAfter } = table;
  return {
    ...table,
    put: (item, condition) => around(item, put(item, condition)),
    putAfter: putAfter && ((prepare, item, condition) => around(item, putAfter(prepare, item, condition))),
  };
}

/** Stands in for a table's stream: `onHead` gets the item of each head that has been committed. */
export const withStream = (table: Table, onHead: (item: Item) => void): Table =>
  withWrites(table, async (item, write) => {
    const isMade = await write;
    if (isMade && item.sk === HEAD_SORT_KEY) onHead(item);
    return isMade;
  });
