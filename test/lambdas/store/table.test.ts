// What the port promises, on each of its adapters.
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { UnavailableError } from '../../../lambdas/store/table.ts';
import { openLocalTable } from '../../../local/dynamodb/connect.ts';
import { startEngine } from '../../../local/dynamodb/engine.ts';
import { openDataFolder } from '../../../local/sqlite/data-folder.ts';
import { inMemory, onSqlite } from '../../../local/sqlite/table.ts';
import { mapTable } from '../../support/map-table.ts';
import { scratchFolder } from '../../support/process.ts';

const ADAPTERS = {
  async DynamoDB() {
    const engine = inject('endpoint') ? undefined : await startEngine();
    const dynamo = await openLocalTable(inject('endpoint') ?? engine.url);
    return { open: onDynamo(dynamo), close: () => dynamo.close().then(engine?.close) };
  },
  async 'SQLite in memory'() {
    const table = onSqlite(inMemory());
    return { open: () => table, close: table.close };
  },
  async "the explorer's Map"() {
    const table = mapTable();
    return { open: () => table, close() {} };
  },
  async 'SQLite in a folder'() {
    const { folder, remove } = scratchFolder();
    const table = onSqlite(await openDataFolder(folder));
    return { open: () => table, close: () => [table.close(), remove()] };
  },
};

const newKey = () => ({ pk: crypto.randomUUID(), sk: 'item' });
const FAR = 4_000_000_000;
const FOR_EVER = { ttl: null };

/** Sets have no order, and bytes may come as any kind of Uint8Array. */
const plain = (item) =>
  item &&
  Object.fromEntries(
    Object.entries(item).map(([name, value]) => {
      if (value instanceof Uint8Array) return [name, Uint8Array.from(value)];
      return [name, Array.isArray(value) ? value.toSorted() : value];
    }),
  );

describe.each(Object.keys(ADAPTERS))('on %s', (name) => {
  let adapter;
  beforeAll(async () => {
    adapter = await ADAPTERS[name]();
  });
  afterAll(() => adapter.close());
  const table = () => adapter.open();
  const read = async (key) => plain(await table().get(key));

  test('a slice is the end of a range, backwards, or its start, and a deleted item is gone from it', async () => {
    const { pk } = newKey();
    for (const sk of ['a', 'b', 'c', 'd', 'e', 'f']) await table().put({ pk, sk });
    for (const sk of ['d', 'd', 'never there']) await table().delete({ pk, sk });
    const slice = async (limit) => (await table().getRange(pk, 'b', 'e', { limit })).map(({ sk }) => sk).join('');
    expect([await slice(1), await slice(2), await slice(3), await slice(9)]).toEqual(['e', 'ec', 'ecb', 'ecb']);
    expect((await table().getRange(pk, 'b', 'e', { limit: 2, fromFirst: true })).map(({ sk }) => sk)).toEqual([
      'b',
      'c',
    ]);
  });

  test('every kind of value comes back as it was put, and a null is left out', async () => {
    const item = {
      pk: `${crypto.randomUUID()} '"\n😀`,
      sk: '007',
      text: 'é"\\\n\0😀',
      empty: '',
      digits: '12',
      zero: 0,
      negative: -1.5,
      large: Number.MAX_SAFE_INTEGER,
      bytes: Uint8Array.from({ length: 258 }, (_, at) => at).subarray(2),
      numbers: [0, 1, 2],
      texts: ['1', 'a'],
      ttl: FAR,
    };
    expect(await table().put({ ...item, nothing: null })).toBe(true);
    expect(await read(item)).toStrictEqual(item);
    expect(await read({ ...item, sk: '7' })).toBeUndefined();
  });

  test('a put replaces the whole item', async () => {
    const key = newKey();
    await table().put({ ...key, old: 1, ttl: FAR });
    await table().put({ ...key, fresh: 2 });
    expect(await read(key)).toEqual({ ...key, fresh: 2 });
  });

  test('getEach answers for 100 keys in the order asked, with gaps', async () => {
    const { pk } = newKey();
    const keys = Array.from({ length: 100 }, (_, at) => ({ pk: pk + (at % 2), sk: String(50 - (at >> 1)) }));
    const items = keys.map((key, at) => (at % 9 === 0 ? { ...key, at } : undefined));
    await Promise.all(items.map((item) => item && table().put(item)));
    expect(await table().getEach(keys)).toEqual(items);
  });

  test('getRange includes both ends, keeps to its partition, and sorts by UTF-8 bytes', async () => {
    const { pk } = newKey();
    const sorted = ['1', '10', '9', 'B', 'a', 'a#1', 'é', '\uffee', '😀'];
    await Promise.all(sorted.toReversed().map((sk) => table().put({ pk, sk })));
    await table().put({ pk: `${pk}x`, sk: 'B' });
    const range = async (first, last) => (await table().getRange(pk, first, last)).map(({ sk }) => sk);
    expect(await range('10', 'a#1')).toEqual(['10', '9', 'B', 'a', 'a#1']);
    expect(await range('0', '😀')).toEqual(sorted);
    expect(await range('B', 'B')).toEqual(['B']);
    expect(await range('C', 'D')).toEqual([]);
  });

  test("getRange is complete past DynamoDB's megabyte a page", async () => {
    const { pk } = newKey();
    const sorted = [...'abcde'];
    await Promise.all(sorted.map((sk) => table().put({ pk, sk, text: sk.repeat(390_000) })));
    expect((await table().getRange(pk, 'a', 'z')).map(({ text }) => text.at(-1))).toEqual(sorted);
  });

  const below = (value) => ({ is: 'absent_or_below', attribute: 'move', value });
  const equal = (values) => ({ is: 'equal', values });
  test.each([
    [undefined, { is: 'absent' }, true],
    [{}, { is: 'absent' }, false],
    [{ ttl: 1 }, { is: 'absent' }, false],
    [{ version: 1, nonce: 'n', other: 2 }, equal({ version: 1, nonce: 'n' }), true],
    [{ version: 1, nonce: 'n' }, equal({ version: 1, nonce: 'm' }), false],
    [{ version: 2, nonce: 'n' }, equal({ version: 1, nonce: 'n' }), false],
    [{ version: '1' }, equal({ version: 1 }), false],
    [{}, equal({ version: 1 }), false],
    [undefined, equal({ version: 1 }), false],
    [undefined, below(10), true],
    [{ move: 9 }, below(10), true],
    [{ move: 10 }, below(10), false],
    [{ move: 11 }, below(10), false],
    // moto, the outside engine, crashes when it orders text against a number.
    ...(inject('endpoint') ? [] : [[{ move: '1' }, below(10), false]]),
    [{}, below(10), false],
  ])('over %j, a put on the condition %j is made: %s', async (stored, condition, made) => {
    const key = newKey();
    if (stored) await table().put({ ...key, ...stored });
    expect(await table().put({ ...key, written: 1 }, condition)).toBe(made);
    expect(await read(key)).toEqual(made ? { ...key, written: 1 } : stored && { ...key, ...stored });
  });

  test('of ten puts at once on one version, exactly one is made', async () => {
    const key = newKey();
    await table().put({ ...key, version: 1 });
    const made = await Promise.all(
      Array.from({ length: 10 }, (_, by) => table().put({ ...key, version: 2, by }, equal({ version: 1 }))),
    );
    expect(made.filter(Boolean)).toHaveLength(1);
    expect((await read(key)).by).toBe(made.indexOf(true));
  });

  test.each([
    [0, 7],
    ['0', 'b'],
  ])('adding %j creates the item, and adding it again changes nothing', async (first, second) => {
    const key = newKey();
    for (const member of [first, second, first]) expect(await table().addMember(key, member, FOR_EVER)).toBe(true);
    expect(await read(key)).toEqual({ ...key, members: [first, second] });
  });

  test('adding keeps the other attributes, and sets the ttl unless it is null', async () => {
    const key = newKey();
    await table().put({ ...key, other: 'kept', ttl: FAR });
    await table().addMember(key, 1, { ttl: FAR + 1 });
    await table().addMember(key, 1, { ttl: FAR + 2 });
    await table().addMember(key, 2, FOR_EVER);
    expect(await read(key)).toEqual({ ...key, other: 'kept', members: [1, 2], ttl: FAR + 2 });
  });

  test('of ten members added at once, a set of three takes three, and takes those again', async () => {
    const key = newKey();
    const all = [...'abcdefghij'];
    const add = (ttl) => Promise.all(all.map((member) => table().addMember(key, member, { ttl, limit: 3 })));
    const taken = await add(FAR);
    expect(await add(FAR)).toEqual(taken);
    expect(await table().addMember(key, 'z', { ttl: FAR + 1, limit: 3 })).toBe(false);
    expect(taken.filter(Boolean)).toHaveLength(3);
    expect(await read(key)).toEqual({ ...key, members: all.filter((_, at) => taken[at]), ttl: FAR });
  });

  test.each([['text'], [['a']]])('adding a number to %j fails for good, and changes nothing', async (members) => {
    const item = { ...newKey(), members };
    await table().put(item);
    const [failure, other] = await Promise.allSettled([table().addMember(item, 1, FOR_EVER), table().put(newKey())]);
    expect([failure.status, failure.reason instanceof UnavailableError, other.value]).toEqual([
      'rejected',
      false,
      true,
    ]);
    expect(await read(item)).toEqual(item);
  });

  test('removing leaves the rest, never an empty set, and creates nothing', async () => {
    const key = newKey();
    await table().removeMember(key, 'a');
    expect(await read(key)).toBeUndefined();
    await table().put({ ...key, members: ['a', 'b'], ttl: FAR });
    for (const member of ['a', 'a', 'z']) await table().removeMember(key, member);
    expect(await read(key)).toEqual({ ...key, members: ['b'], ttl: FAR });
    await table().removeMember(key, 'b');
    expect(await read(key)).toEqual({ ...key, ttl: FAR });
    expect(await table().addMember(key, 'c', { ttl: null, limit: 1 })).toBe(true);
  });
});
