// One instance of the real games function, on the real store. Its DynamoDB calls wait until the test answers them.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { setImmediate as settle } from 'node:timers/promises';
import { gamesFunction } from '../../../lambdas/entry/games-function.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { encodeHead } from '../../../lambdas/store/formats/codec.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { layoutFor } from '../../support/games.ts';
import { eventFor } from './requests.ts';

export const EPOCH = Date.UTC(2030, 0, 1);
export const KEEP_SECONDS = 3600;
export const TABLE_NAME = 'faults';

const TODAYS_CODE = {
  gamesFunction,
  createStore: (dynamo) => createStore(onDynamo(dynamo), { layoutFor }),
  itemOf: encodeHead,
};

// A schedule can be replayed only if nonces repeat. Instances run one at a time, and each draws from its own sequence.
let running;
const { randomBytes } = crypto;
crypto.randomBytes = (size, ...rest) =>
  running
    ? crypto
        .createHash('sha512')
        .update(`${running.name} ${running.draws++}`)
        .digest()
        .subarray(0, size)
    : randomBytes(size, ...rest);
syncBuiltinESMExports();

/**
 * Returns a function that starts a request at a given time, and resolves to its exchange: the `calls` that it has made
 * so far, its `answer` once it has one, `hear`, which hands it the reply to one call and lets it run on, and the
 * instance's `memory` of some games. It runs `code`, and its clock is `skew` milliseconds ahead. Unless it `hasOutages`, it finds none.
 */
export function startInstance(name, { code = TODAYS_CODE, skew = 0, hasOutages = false } = {}) {
  const instance = { name, draws: 0, logPages: new Set() };
  const send = (command) =>
    new Promise((resolve, reject) => {
      // These never change during the race, so it makes no difference when they are read.
      const { Key, ExpressionAttributeValues: values } = command.input;
      if (Key?.pk.S === 'restore' || (values?.[':pk']?.S === 'outages' && !hasOutages)) return resolve({});
      instance.exchange.calls.push({ Command: command.constructor, input: command.input, resolve, reject });
    });
  const openStore = code.createStore({ client: { send }, tableName: TABLE_NAME });
  const handle = code.gamesFunction({
    openStore,
    report: ({ error }) => Object.assign(instance.exchange, { error }),
    now: () => instance.now + skew,
    keepSeconds: KEEP_SECONDS,
    pause() {},
  });

  async function run(exchange, now, action) {
    running = Object.assign(instance, { exchange, now });
    action();
    await settle();
    running = undefined;
    return exchange;
  }

  return (request, startedAt) => {
    const exchange = {
      calls: [],
      memory: (ids) => ({
        draws: instance.draws,
        outages: instance.outages,
        logPages: [...instance.logPages].sort(),
        heads: ids.flatMap((id) => openStore().recall(id) ?? []).map(code.itemOf),
      }),
      hear(call, { output, error }, now) {
        if (call.input.ExpressionAttributeValues?.[':pk']?.S === 'outages')
          instance.outages = [instance.outages, output, now];
        // The store keeps every log page that it has read or written.
        for (const { pk, sk } of output ? (output.Items ?? [call.input.Item ?? []].flat()) : []) {
          if (sk.S.startsWith('log#')) instance.logPages.add(pk.S + sk.S);
        }
        return run(exchange, now, () => (error ? call.reject(error) : call.resolve(output)));
      },
    };
    return run(exchange, startedAt, async () => {
      const { statusCode, body } = await handle(eventFor(request));
      exchange.answer = { status: statusCode, body: JSON.parse(body), cause: exchange.error?.message };
    });
  };
}
