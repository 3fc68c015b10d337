// The queue of reminders that makes deadlines fire.
import { HEAD_SORT_KEY, idIn } from '../../lambdas/store/head.ts';
import type { Item, Table } from '../../lambdas/store/table.ts';
import type { Sqlite } from '../sqlite/database.ts';
import { readPages } from '../sqlite/rows.ts';
import { queued } from './queue.ts';

export const DEADLINES = 'deadlines';

export const reminder = (id: string, deadline: number): Item => queued(DEADLINES, deadline, id, 0, { id, deadline });

/** The heads that have a deadline. */
export const timedHeadsIn = (database: Sqlite): Item[] =>
  [...readPages(database, `sk = '${HEAD_SORT_KEY}' AND instr(item, '"deadline":')`)].flatMap(({ items }) => items);

/** Queues a reminder for each of these heads that has none. */
export async function remindOf(table: Table, heads: readonly Item[]): Promise<void> {
  await Promise.all(heads.map((head) => table.put(reminder(idIn(head), Number(head.deadline)), { is: 'absent' })));
}
