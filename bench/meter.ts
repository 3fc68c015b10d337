import { setTimeout as sleep } from 'node:timers/promises';
import { toAttributes } from '../lambdas/store/dynamodb.ts';
import { intercepted } from '../test/support/in-process.ts';
import { mean, sum } from './figures.ts';

/** Dollars a million, on demand in us-east-1. */
const PRICES = { writeUnit: 0.625, readUnit: 0.125, httpRequest: 1, lambdaRequest: 0.2 };

/** By DynamoDB's rule. dynalite counts the characters of a text where DynamoDB counts its bytes. */
export const bytesOf = (item) =>
  sum(
    Object.entries(item).map(
      ([name, { S, N, B }]) => name.length + (N ? Math.ceil(N.length / 2) + 1 : Buffer.byteLength(S ?? B ?? '')),
    ),
  );

/** `dynamo` again, and `measure`, which resolves to an action's `result` with its `calls`, its `write` and `read` units, and the `bytes` of the head that it wrote. */
export function metered(dynamo) {
  let meter = { calls: 0, write: 0, read: 0 };
  const sizes = new Map();
  const counting = intercepted(dynamo, async (command, send) => {
    command.input.ReturnConsumedCapacity = 'TOTAL';
    const kind = /^(Put|Update|Delete)/.test(command.constructor.name) ? 'write' : 'read';
    meter.calls++;
    // A write whose condition fails is billed too, though its answer doesn't say so. These items are under 1 KB.
    const output = await send().catch((error) => {
      meter[kind] += 1;
      throw error;
    });
    let units = sum([output.ConsumedCapacity].flat().map((each) => each?.CapacityUnits ?? 0));
    const { Item, Key = Item } = command.input;
    if (kind === 'write') {
      // A write is billed for the larger of the item before and the item after.
      const name = `${Key.pk.S} ${Key.sk.S}`;
      const size = Item ? bytesOf(Item) : 0;
      units = Math.max(units, Math.ceil(Math.max(size, sizes.get(name) ?? 0) / 1024));
      sizes.set(name, size);
      if (Key.sk.S === 'head') meter.bytes = size;
    }
    // DynamoDB also bills a unit for each key that it doesn't find, and dynalite may not.
    meter[kind] += Math.max(units, command.input.RequestItems?.[dynamo.tableName].Keys.length ?? 1);
    return output;
  });
  async function measure(action) {
    meter = { calls: 0, write: 0, read: 0 };
    const result = await action();
    return { ...meter, result };
  }
  return { dynamo: counting, measure };
}

export const average = (requests, name) => mean(requests.map((request) => request[name]));

/** For a million such requests. */
export const dollars = (requests) =>
  average(requests, 'write') * PRICES.writeUnit +
  average(requests, 'read') * PRICES.readUnit +
  PRICES.httpRequest +
  PRICES.lambdaRequest;

export const inUnits = (requests) =>
  `${['calls', 'write', 'read'].map((name) => average(requests, name).toFixed(2)).join(', ')}; $${dollars(requests).toFixed(2)}`;

/** A table that adds its `calls` and its `read` and `write` units to `used`, by DynamoDB's rules. It has a delay like the network's if `ms` is given. */
export function meteredTable(table, used, ms) {
  const units = (items, size) =>
    Math.max(1, Math.ceil(items.reduce((sum, item) => sum + (item ? bytesOf(toAttributes(item)) : 0), 0) / size));
  const count =
    (kind, name, unitsOf) =>
    async (...call) => {
      if (ms) await sleep(ms);
      const before = kind === 'write' && (await table.get(call[0]));
      const result = await table[name](...call);
      used.calls++;
      used[kind] += unitsOf(result, call[0], before);
      return result;
    };
  const written = (_, item, before) => Math.max(units([item], 1024), units([before], 1024));
  return {
    get: count('read', 'get', (item) => units([item], 4096)),
    getEach: count('read', 'getEach', (items) => items.reduce((sum, item) => sum + units([item], 4096), 0)),
    getRange: count('read', 'getRange', (items) => units(items, 4096)),
    ...Object.fromEntries(['put', 'delete', 'addMember'].map((name) => [name, count('write', name, written)])),
  };
}
