import { HEAD_SORT_KEY } from '../lambdas/store/head.ts';
import type { Item, Table } from '../lambdas/store/table.ts';

/** Stands in for a table's stream: `onHead` gets the item of each head that has been committed. */
export function withStream(table: Table, onHead: (item: Item) => void): Table {
  const { put, putAfter } = table;
  async function announce(item: Item, write: Promise<boolean>): Promise<boolean> {
    const isMade = await write;
    if (isMade && item.sk === HEAD_SORT_KEY) onHead(item);
    return isMade;
  }
  return {
    ...table,
    put: (item, condition) => announce(item, put(item, condition)),
    putAfter: putAfter && ((prepare, item, condition) => announce(item, putAfter(prepare, item, condition))),
  };
}
