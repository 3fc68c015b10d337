// From a DynamoDB table to a backup, and back.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import pLimit from 'p-limit';
import { type Dynamo, onDynamo, toAttributes } from '../../lambdas/store/dynamodb.ts';
import { FLOOR } from '../../lambdas/store/floor.ts';
import { outageItem } from '../../lambdas/store/outages.ts';
import type { Item, Key } from '../../lambdas/store/table.ts';
import { scan } from '../dynamodb/scan.ts';
import { ALIVE, NOTES } from '../notes.ts';
import { StartError } from '../options.ts';
import { requireIntact } from '../sqlite/damage.ts';
import type { Sqlite } from '../sqlite/database.ts';
import { createSchema, readItem, readPages, writeAll } from '../sqlite/rows.ts';
import { withDatabase, withDraft } from './drafts.ts';
import { type Backup, readBackup, writeBackup } from './file.ts';
import type { Restored } from './folder.ts';
import type { Restoring } from './renew.ts';

const MOST_SCANS = 4;
const WRITES_AT_ONCE = 25;

/** A scan is no snapshot. But if two in a row find the same, that was all there in the moment between them. */
export function backUpTable(dynamo: Dynamo, target: string): Promise<Backup> {
  return writeBackup(target, async (draft) => {
    let before: bigint | undefined;
    for (let scans = 0; scans < MOST_SCANS; scans++) {
      await rm(draft, { force: true });
      const { sum, damaged } = await withDatabase([draft, 'rwc'], (database) => download(dynamo, database));
      if (sum === before) return damaged;
      before = sum;
    }
    throw new StartError(
      `The table ${dynamo.tableName} kept changing while it was read. Stop whatever serves it, or restore it to a new ` +
        "table with DynamoDB's point-in-time recovery, and back that one up.",
    );
  });
}

/** `sum` stands for all the items, in any order. */
async function download(dynamo: Dynamo, database: Sqlite): Promise<{ sum: bigint; damaged: Key[] }> {
  writeAll(createSchema(database), [{ ...ALIVE, at: Date.now() }]);
  const damaged: Key[] = [];
  let sum = 0n;
  for await (const items of scan(dynamo)) {
    if (items.some(({ unfinished }) => unfinished)) {
      throw new StartError(`A restore into ${dynamo.tableName} is not finished. Run it again first.`);
    }
    for (const item of items) sum += hashOf(item);
    const hasForeignValue = (item: Item): boolean => Object.values(item).includes(null);
    damaged.push(...items.filter(hasForeignValue));
    writeAll(
      database,
      items.filter((item) => !hasForeignValue(item)),
    );
  }
  return { sum, damaged };
}

/** Attributes, and the members of a set, come in no fixed order. */
function hashOf(item: Item): bigint {
  const attributes = Object.entries(item).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.toSorted() : value,
  ]);
  const text = attributes
    .map((each) => JSON.stringify(each))
    .sort()
    .join();
  return BigInt(`0x${createHash('sha256').update(text).digest('hex')}`);
}

/** `open` is called only for a backup that is sound, since it may create the table. */
export async function restoreTable(
  open: () => Promise<Dynamo>,
  source: string,
  restoring: Restoring,
): Promise<Restored> {
  requireIntact(source);
  const hash = createHash('sha256');
  await pipeline(createReadStream(source), hash);
  const unfinished = hash.digest('base64url');
  return withDraft(tmpdir(), async (draft) => {
    const lifted = await readBackup(source, draft, restoring);
    const dynamo = await open();
    await requireRoom(dynamo, unfinished);
    await withDatabase([draft, 'ro'], (database) => upload(database, dynamo, unfinished));
    return { lifted };
  });
}

async function requireRoom(dynamo: Dynamo, backup: string): Promise<void> {
  let hasItems = false;
  for await (const items of scan(dynamo)) {
    hasItems = items.length > 0;
    if (hasItems) break;
  }
  if (!hasItems || (await onDynamo(dynamo)().get(FLOOR))?.unfinished === backup) return;
  throw new StartError(
    `The table ${dynamo.tableName} has items, and nothing was changed. Restore into an empty table.`,
  );
}

/** The floor is written first, with the backup's hash, so that the same restore can go on after it was interrupted. */
async function upload(database: Sqlite, { client, tableName }: Dynamo, unfinished: string): Promise<void> {
  const put = (item: Item): Promise<unknown> =>
    client.send(new PutItemCommand({ TableName: tableName, Item: toAttributes(item) }));
  const floor = { ...FLOOR, ...readItem(database, FLOOR) };
  await put({ ...floor, unfinished });
  const limit = pLimit(WRITES_AT_ONCE);
  // Queues and notes are the local server's own.
  for (const { items } of readPages(database, `pk NOT IN ('${NOTES}', '${FLOOR.pk}') AND pk NOT LIKE 'queue#%'`)) {
    await limit.map(items, put).finally(limit.clearQueue);
  }
  const from = Number(readItem(database, ALIVE)?.at);
  await put(outageItem({ from, to: Math.max(Date.now(), from) }));
  await put(floor);
}
