// Items as rows of SQLite. Nothing here knows what an item means.
import { createHash } from 'node:crypto';
import {
  type Item,
  ifUnreadable,
  type Key,
  type Member,
  type Slice,
  UnreadableItemError,
  type Value,
} from '../../lambdas/store/table.ts';
import type { Sqlite } from './database.ts';

/** The database's `user_version`. Raise it with any change to the schema or to a row's text. */
export const SCHEMA_VERSION = 1;

const SCHEMA = `
  CREATE TABLE data.items (pk TEXT, sk TEXT, ttl INTEGER, item TEXT NOT NULL, PRIMARY KEY (pk, sk)) WITHOUT ROWID;
  CREATE INDEX data.expiry ON items (ttl) WHERE ttl IS NOT NULL;
  PRAGMA data.user_version = ${SCHEMA_VERSION}`;

const SELECT = 'SELECT CAST(item AS BLOB) FROM items WHERE pk = ? AND sk = ?';
const SELECT_RANGE =
  'SELECT CAST(sk AS BLOB), CAST(item AS BLOB) FROM items WHERE pk = ? AND sk BETWEEN ? AND ? ORDER BY sk';
const SELECT_FIRST = `${SELECT_RANGE} LIMIT ?`;
const SELECT_LAST = `${SELECT_RANGE} DESC LIMIT ?`;
const selectNext = (condition: string): string =>
  `SELECT CAST(pk AS BLOB), CAST(sk AS BLOB), CAST(item AS BLOB) FROM items
  WHERE (pk, sk) > (?, ?) AND (${condition}) ORDER BY pk, sk LIMIT 1000`;
const DELETE = 'DELETE FROM items WHERE pk = ? AND sk = ?';
const REPLACE = 'REPLACE INTO items (pk, sk, ttl, item) VALUES (?, ?, ?, ?)';
const UPDATE = 'UPDATE items SET item = ? WHERE pk = ? AND sk = ?';
const DELETE_EXPIRED = 'DELETE FROM items WHERE (pk, sk) IN (SELECT pk, sk FROM items WHERE ttl <= ? LIMIT ?)';

const CHECKSUM_LENGTH = 8;

/** The row's `ttl` if its item has none. It puts the key in the index too, so that a start finds a key that has changed. */
export const NEVER = 2 ** 40;

export function createSchema(database: Sqlite): Sqlite {
  database.exec(SCHEMA);
  return database;
}

export function readItem(database: Sqlite, key: Key): Item | undefined {
  const stored = database.value(SELECT, [key.pk, key.sk]);
  return stored === undefined ? undefined : decode(database, key, stored);
}

export function readRange(database: Sqlite, pk: string, first: string, last: string, slice?: Slice): Item[] {
  const range = [pk, first, last];
  const rows = slice
    ? database.rows(slice.fromFirst ? SELECT_FIRST : SELECT_LAST, [...range, slice.limit])
    : database.rows(SELECT_RANGE, range);
  return rows.map(([sk, stored]) => decode(database, { pk, sk: String(sk) }, stored));
}

export interface Page {
  readonly items: readonly Item[];
  /** Those that don't match their checksums. */
  readonly damaged: readonly Key[];
}

/** Every item whose row meets an SQL condition, in the order of the keys. The caller may write between two pages. */
export function* readPages(database: Sqlite, condition = 'TRUE'): Generator<Page> {
  for (let key: Key = { pk: '', sk: '' }; ; ) {
    const rows = database.rows(selectNext(condition), [key.pk, key.sk]);
    if (rows.length === 0) return;
    const items: Item[] = [];
    const damaged: Key[] = [];
    for (const [pk, sk, stored] of rows) {
      key = { pk: String(pk), sk: String(sk) };
      try {
        items.push(decode(database, key, stored));
      } catch (error) {
        if (ifUnreadable(error)) damaged.push(key);
      }
    }
    yield { items, damaged };
  }
}

export function writeAll(database: Sqlite, items: readonly Item[]): void {
  database.atomically(() => {
    for (const item of items) writeItem(database, item);
  });
}

/** `replaced` is the item that is stored now, if one is known to be. */
export function writeItem(database: Sqlite, item: Item, replaced?: Item): void {
  const { pk, sk, ttl } = item;
  // Leaving the index alone halves the pages that a move writes.
  if (replaced && replaced.ttl === ttl) database.run(UPDATE, [encode(item), pk, sk]);
  else database.run(REPLACE, [pk, sk, typeof ttl === 'number' ? ttl : NEVER, encode(item)]);
}

export const deleteItem = (database: Sqlite, { pk, sk }: Key): number => database.run(DELETE, [pk, sk]);

/** Deletes up to `most` items whose `ttl` is at most `second`, and says how many. */
export const deleteExpired = (database: Sqlite, second: number, most: number): number =>
  database.run(DELETE_EXPIRED, [second, most]);

/** SQLite checks the structure of its file, but not the values in it. */
const checksum = ({ pk, sk }: Key, json: string): string =>
  createHash('sha256').update(`${pk}\n${sk}\n${json}`).digest('base64').slice(0, CHECKSUM_LENGTH);

/** A checksum, then the other attributes than the key as JSON, with bytes as `{ "base64": … }`. */
function encode(item: Item): string {
  const attributes: Record<string, unknown> = {};
  for (const name in item) {
    const value = item[name];
    if (value === null || name === 'pk' || name === 'sk') continue;
    attributes[name] = value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : value;
  }
  const json = JSON.stringify(attributes);
  return checksum(item, json) + json;
}

function decode(database: Sqlite, key: Key, stored: unknown): Item {
  const text = String(stored);
  const json = text.slice(CHECKSUM_LENGTH);
  if (!text.startsWith(checksum(key, json))) {
    throw new UnreadableItemError(`${database.name} is damaged (an item doesn't match its checksum).`);
  }
  const attributes: Record<string, unknown> = JSON.parse(json);
  const item: Key & Record<string, Value> = { pk: key.pk, sk: key.sk };
  for (const name in attributes) item[name] = decodeValue(attributes[name]);
  return item;
}

const isMember = (value: unknown): value is Member => typeof value === 'string' || typeof value === 'number';

function decodeValue(value: unknown): Value {
  if (isMember(value)) return value;
  if (Array.isArray(value)) return value.filter(isMember);
  return value instanceof Object && 'base64' in value ? Buffer.from(String(value.base64), 'base64') : null;
}
