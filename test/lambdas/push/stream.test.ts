// The built socket and fan-out functions, with the real management client, on events in AWS's documented shapes.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { DeleteTableCommand, GetItemCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { bundleFolder } from '../../../lambdas/bundles.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { createWatchers } from '../../../lambdas/store/watchers.ts';
import { openLocalTable } from '../../../local/dynamodb/connect.ts';
import { listen } from '../../../local/listen.ts';
import { LAYOUTS } from '../../support/games.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();
const GONE = [410, 'GoneException'];
let posts;
let failures;
let gateway;
let table;
let socket;
let fanout;

/** API Gateway's @connections endpoint. A socket in `failures` gets that error, or no answer. */
const connections = createServer(async (request, response) => {
  const to = decodeURIComponent(request.url.replace('/stage/@connections/', ''));
  posts.push({ to, message: await json(request) });
  if (failures[to] === 'hangs') return;
  const [status, type] = failures[to] ?? [200];
  response.writeHead(status, type && { 'x-amzn-errortype': type }).end(type && '{}');
});

beforeAll(async () => {
  gateway = await listen(connections, '127.0.0.1', 0);
  table = await openLocalTable(server.endpoint, { tableName: 'watchers' });
  vi.stubEnv('AWS_ENDPOINT_URL_DYNAMODB', server.endpoint);
  vi.stubEnv('TABLE_NAME', server.dynamo.tableName);
  vi.stubEnv('WATCHERS_TABLE_NAME', 'watchers');
  vi.stubEnv('CONNECTIONS_URL', `${gateway.url}/stage`);
  vi.stubEnv('MAX_WATCHERS', '5');
  vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const load = async (name) => (await import(pathToFileURL(`${bundleFolder(name)}/index.mjs`).href)).handler;
  socket = await load('socket');
  fanout = await load('fanout');
});
beforeEach(() => {
  posts = [];
  failures = {};
});
afterAll(async () => {
  await table.close();
  await gateway.close();
});

const socketEvent = (eventType, connectionId, body) => ({
  requestContext: {
    routeKey: '$default',
    eventType,
    connectionId,
    requestId: 'request',
    stage: 'stage',
    messageDirection: 'IN',
  },
  body: JSON.stringify(body),
  isBase64Encoded: false,
});

async function watchedGame(sockets, options) {
  const game = await server.api.create(options);
  for (const id of sockets) await socket(socketEvent('MESSAGE', id, { action: 'watch', game: game.id }));
  expect(posts.splice(0)).toEqual(sockets.map((to) => ({ to, message: { type: 'game', game: game.created } })));
  return game;
}

let sequence = 1000;

/** The stream record of a game's head as it is now. */
async function recordOf({ id }, eventName = 'MODIFY') {
  const Keys = { pk: { S: `game#${id}` }, sk: { S: 'head' } };
  const { Item } = await server.dynamo.client.send(
    new GetItemCommand({ TableName: server.dynamo.tableName, Key: Keys }),
  );
  const NewImage = JSON.parse(
    JSON.stringify(Item, (key, value) => (key === 'B' ? Buffer.from(value).toString('base64') : value)),
  );
  return {
    eventID: `event${++sequence}`,
    eventName,
    eventVersion: '1.1',
    eventSource: 'aws:dynamodb',
    awsRegion: 'us-east-1',
    dynamodb: {
      ApproximateCreationDateTime: 1.8e9,
      Keys,
      NewImage,
      SequenceNumber: `${sequence}`,
      SizeBytes: 400,
      StreamViewType: 'NEW_IMAGE',
    },
  };
}

const NO_FAILURES = { batchItemFailures: [] };
const failureOf = ({ dynamodb }) => ({ batchItemFailures: [{ itemIdentifier: dynamodb.SequenceNumber }] });
const watchersOf = async ({ id }) => (await createWatchers(onDynamo(table)).socketsOfGame.list(id)).sort();

test.each(LAYOUTS)("in $layout, a batch sends each game's newest state once, and may be repeated", async ({ size }) => {
  const first = await watchedGame(['L0SM9cOF/HcCIhw=']);
  const second = await watchedGame(['b='], { size });
  const Records = [await recordOf(first, 'INSERT'), await recordOf(second, 'INSERT')];
  for (const number of [1, 2]) {
    await second.move(number, number, 0);
    Records.push(await recordOf(second));
  }
  const expected = [
    { to: 'L0SM9cOF/HcCIhw=', message: { type: 'game', game: first.created } },
    { to: 'b=', message: { type: 'game', game: await second.read() } },
  ];
  for (let delivery = 0; delivery < 2; delivery++) {
    expect(await fanout({ Records })).toEqual(NO_FAILURES);
    expect(posts.splice(0).sort((a, b) => (a.to < b.to ? -1 : 1))).toEqual(expected);
  }
});

test('a TTL deletion, a page and a damaged head send nothing and are not retried', async () => {
  const game = await watchedGame(['c=']);
  const deletion = await recordOf(game, 'REMOVE');
  const page = await recordOf(game);
  const damaged = await recordOf(game);
  deletion.dynamodb.NewImage = undefined;
  deletion.userIdentity = { type: 'Service', principalId: 'dynamodb.amazonaws.com' };
  page.dynamodb.NewImage = { pk: { S: `pages#${game.id}#nonce` }, sk: { S: 'tile#0#0' }, members: { NS: ['1'] } };
  damaged.dynamodb.NewImage.counters = { L: [] };
  expect(await fanout({ Records: [damaged, page, deletion] })).toEqual(NO_FAILURES);
  expect(posts).toEqual([]);
});

test('a gone watcher is removed without failing the record', async () => {
  const game = await watchedGame(['fine', 'gone']);
  failures = { gone: GONE };
  expect(await fanout({ Records: [await recordOf(game)] })).toEqual(NO_FAILURES);
  expect(await watchersOf(game)).toEqual(['fine']);
});

test('a failed post fails its own record alone, so that the next delivery reaches that watcher', async () => {
  const missed = await watchedGame(['throttled']);
  const other = await watchedGame(['fine']);
  const Records = [await recordOf(other), await recordOf(missed)];
  failures = { throttled: [403, 'ForbiddenException'] };
  expect(await fanout({ Records })).toEqual(failureOf(Records[1]));
  posts = [];
  failures = {};
  expect(await fanout({ Records: Records.slice(1) })).toEqual(NO_FAILURES);
  expect(posts).toEqual([{ to: 'throttled', message: { type: 'game', game: missed.created } }]);
});

test('failing watchers are tried at most three times in a delivery, and hold up no other', async () => {
  const game = await watchedGame(['broken', 'fine', 'gone', 'stuck', 'throttled']);
  failures = {
    gone: GONE,
    broken: [500, 'InternalServerError'],
    throttled: [429, 'LimitExceededException'],
    stuck: 'hangs',
  };
  const record = await recordOf(game);
  expect(await fanout({ Records: [record] })).toEqual(failureOf(record));

  const tries = (id) => posts.filter(({ to }) => to === id).length;
  expect([tries('fine'), tries('gone')]).toEqual([1, 1]);
  expect(Math.max(tries('broken'), tries('throttled'), tries('stuck'))).toBeLessThanOrEqual(3);
  expect(
    posts
      .slice(
        0,
        posts.findIndex(({ to }) => to === 'fine'),
      )
      .filter(({ to }) => to === 'stuck').length,
  ).toBeLessThanOrEqual(1);
  expect(await watchersOf(game)).toEqual(['broken', 'fine', 'stuck', 'throttled']);
});

test("a game takes as many watchers as the deployment's limit", async () => {
  const game = await watchedGame(['1', '2', '3', '4', '5']);
  await socket(socketEvent('MESSAGE', '6', { action: 'watch', game: game.id }));
  expect(posts[0].message.problem).toMatchObject({ code: 'too_many_watchers', detail: expect.stringContaining(' 5 ') });
});

test('a disconnect frees the socket in all its games', async () => {
  const games = [await watchedGame(['d=', 'e=']), await watchedGame(['d='])];
  expect(await socket(socketEvent('DISCONNECT', 'd='))).toEqual({ statusCode: 200 });
  expect(await Promise.all(games.map(watchersOf))).toEqual([['e='], []]);
});

test("a record whose watchers can't be listed is reported for another try", async () => {
  const record = await recordOf(await watchedGame(['f=']));
  await table.client.send(new DeleteTableCommand({ TableName: 'watchers' }));
  expect(await fanout({ Records: [record] })).toEqual(failureOf(record));
});
