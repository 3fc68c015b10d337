import { paginateScan } from '@aws-sdk/client-dynamodb';
import { afterAll, beforeAll, inject } from 'vitest';
import { connectLocally } from '../../local/dynamodb/connect.ts';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { startServer } from '../../local/server.ts';
import { apiAt } from './api.ts';
import { layoutFor } from './games.ts';

/**
 * A local server for the tests of one file: `url`, `api`, and a `clock` that only the test moves. It keeps its games in
 * SQLite, unless the run provides an engine's `endpoint`.
 */
export function useServer({ onDynalite, ...options } = {}) {
  const clock = { now: Date.now() };
  const server = { clock };
  const running = [];

  beforeAll(async () => {
    if (onDynalite && !inject('endpoint')) running.push(await startEngine());
    const endpoint = inject('endpoint') ?? running[0]?.url;
    running.unshift(await startServer({ endpoint, layoutFor, now: () => clock.now, ...options }));
    const { url } = running[0];
    Object.assign(server, { url, api: apiAt(url), endpoint, dynamo: endpoint && connectLocally(endpoint) });
  });

  afterAll(async () => {
    server.dynamo?.client.destroy();
    for (const part of running) await part.close();
  });
  return server;
}

/** The same through the SDK, with its engine's `endpoint`, and the client and name of its table as `dynamo`. */
export const useDynamoServer = (options) => useServer({ onDynalite: true, ...options });

/** On moto, a page of a large table takes longer than the two seconds that the product's client allows. */
export const scanPages = ({ client, tableName }) =>
  paginateScan({ client }, { TableName: tableName }, { requestTimeout: 60_000 });

/** For `describe.each`. */
export const STORES = [
  { on: 'SQLite', onDynalite: false },
  { on: 'DynamoDB', onDynalite: true },
];
