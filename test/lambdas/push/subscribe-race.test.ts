import { expect, test } from 'vitest';
import { fanOut } from '../../../lambdas/push/audience.ts';
import { socketFunction } from '../../../lambdas/push/socket.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { createWatchers } from '../../../lambdas/store/watchers.ts';
import { openLocalTable } from '../../../local/dynamodb/connect.ts';
import { intercepted, newProcess } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();

// A watch makes four DynamoDB calls. A move and its whole fan-out happen before or after each in turn.
test.each(
  [1, 2, 3, 4].flatMap((call) => [
    ['before', call],
    ['after', call],
  ]),
)('a watcher ends on the latest game when a move commits %s call %i of its watch', async (when, call) => {
  const table = await openLocalTable(server.endpoint, { tableName: 'watchers' });
  const versions = [];
  const post = async (_, text) => versions.push(JSON.parse(text).game.version) > 0;
  const audience = { watchers: createWatchers(onDynamo(table)), post, report() {} };
  const openStore = createStore(onDynamo(server.dynamo));
  const game = await newProcess(server.dynamo, { openStore }).create();

  let calls = 0;
  const moveIf = async (moment) => {
    if (moment !== when || calls !== call) return;
    await game.play([[0, 0]]);
    await fanOut(audience, await openStore().load(game.id));
  };
  const around = async (command, send) => {
    if (command.constructor.name === 'GetItemCommand') expect(command.input.ConsistentRead).toBe(true);
    calls++;
    await moveIf('before');
    const output = await send();
    await moveIf('after');
    return output;
  };
  await socketFunction({
    ...audience,
    watchers: createWatchers(onDynamo(intercepted(table, around))),
    openStore: createStore(onDynamo(intercepted(server.dynamo, around))),
    now: Date.now,
  })({
    requestContext: { eventType: 'MESSAGE', connectionId: game.id, requestId: 'request' },
    body: JSON.stringify({ action: 'watch', game: game.id }),
    isBase64Encoded: false,
  });

  await table.close();
  expect([calls, Math.max(...versions)]).toEqual([4, 2]);
});
