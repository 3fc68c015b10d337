import { gamesFunction } from '../../lambdas/entry/games-function.ts';
import { onDynamo } from '../../lambdas/store/dynamodb.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { apiAt } from './api.ts';
import { layoutFor } from './games.ts';
import { payloadFor } from './payload.ts';

/** One more warm Lambda process on a table, with its own remembered heads, called without HTTP. */
export function newProcess(dynamo, wiring = {}) {
  const storeOptions = { layoutFor, ...wiring };
  const handler = gamesFunction({
    openStore: createStore(onDynamo(dynamo), storeOptions),
    report() {},
    now: Date.now,
    keepSeconds: 3600,
    ...wiring,
  });
  return apiAt('', async (target, { method, headers, body }) => {
    const answer = await handler(payloadFor({ method, target, headers, body: Buffer.from(body ?? '') }));
    return new Response(answer.body, { status: answer.statusCode, headers: answer.headers });
  });
}

/** A connection whose every command goes through `around(command, send)`. */
export function intercepted({ client, tableName }, around) {
  return { tableName, client: { send: (command, options) => around(command, () => client.send(command, options)) } };
}

/** The same game, as seen through another `api`. */
export function through(api, { created, tokens, invite }) {
  const seats = Object.entries(tokens).map(([player, token]) => ({ player, token }));
  return api.gameOf({ game: created, seats, invite });
}
