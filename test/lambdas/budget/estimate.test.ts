// The functions' own estimate, against the benchmark's meter and the lines that they really log.
import { execFile } from 'node:child_process';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dollars, metered } from '../../../bench/meter.ts';
import { priceOfHttp, priceOfSocketEvent } from '../../../lambdas/budget/calls.ts';
import { newMeter } from '../../../lambdas/budget/meter.ts';
import { ACCESS_LINE, PRICES } from '../../../lambdas/budget/prices.ts';
import { BUNDLES, bundleFolder } from '../../../lambdas/bundles.ts';
import { gamesFunction, HANDLERS } from '../../../lambdas/entry/games-function.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { connectLocally } from '../../../local/dynamodb/connect.ts';
import { listen } from '../../../local/listen.ts';
import { apiAt } from '../../support/api.ts';
import { newUser, ownedLeague } from '../../support/leagues.ts';
import { payloadFor } from '../../support/payload.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();

test("on every route of the games function, it is within 15% of the meter's units with the bytes logged and sent", async () => {
  let logged;
  // With no memory, the time that a request takes here plays no part.
  const meter = newMeter({
    service: 'TicTacToeApi1234ABCD',
    deployment: 'TicTacToeApi1234ABCD',
    memoryMb: 0,
    write: (line) => (logged = line),
  });
  const dynamo = connectLocally(server.endpoint);
  onTestFinished(() => dynamo.client.destroy());
  meter.countUnitsOf(dynamo.client);
  const outside = metered(dynamo);
  const wiring = { openStore: createStore(onDynamo(outside.dynamo)), report: meter.report, now: Date.now };
  const user = newUser('one');
  const handler = meter.handler(gamesFunction({ ...wiring, operator: user.id }), priceOfHttp);

  const ratios = new Map();
  const api = apiAt('', async (target, { method, headers, body }) => {
    const used = await outside.measure(() =>
      handler(payloadFor({ method, target, headers, body: Buffer.from(body ?? '') })),
    );
    const { route, EstimatedCost } = JSON.parse(logged);
    const bytes = ((logged.length + 320) * 0.5 + used.result.body.length * 0.09) / 2 ** 30;
    const ratio = (EstimatedCost + PRICES.httpRequest + ACCESS_LINE) / (dollars([used]) / 1e6 + bytes);
    ratios.set(route, [...(ratios.get(route) ?? []), ratio]);
    return new Response(used.result.body, { status: used.result.statusCode });
  });

  const league = await ownedLeague(api, user);
  for (const size of [3, 10_000]) {
    const game = await league.start(user, newUser('two'), { size, turnSeconds: 60 });
    for (const act of ['read', 'history']) await game[act]();
    await game.draw(1, 2);
    await game.resign(1);
    const next = api.gameOf((await game.rematch(1)).body);
    for (const act of ['accept', 'cancel']) await next[act](2);
  }
  for (const act of ['results', 'standings', 'read']) await league[act]();
  for (const act of ['members', 'history', 'games']) await league.owner[act]();
  await league.owner.member(user);
  await league.owner.void(1);
  await api.call('GET', `/v1/users/${user.id}/games`, { user: user.key });
  await api.call('DELETE', `/v1/users/${newUser().id}`, { user: user.key });
  for (const act of ['list', 'erase']) await api[act](user.key);

  expect(ratios.size).toBe(Object.keys(HANDLERS).length);
  expect([...ratios].filter(([, all]) => all.some((ratio) => ratio < 0.98 || ratio > 1.15))).toEqual([]);
});

test("a call's time is charged by its memory, also if it throws, and its cost goes into its last line alone", async () => {
  const lines = [];
  const meter = newMeter({
    service: 's',
    deployment: 'd',
    memoryMb: 2048,
    write: (line) => lines.push(JSON.parse(line)),
  });
  await meter.handler(async () => {})();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const failing = meter.handler(async () => {
    for (const route of ['first', 'last']) meter.report({ route, requestId: '', status: 500 });
    now += 10_000;
    throw new Error('Failed.');
  });
  await expect(failing()).rejects.toThrow('Failed.');
  const metrics = [{ Namespace: 'TicTacToe', Dimensions: [['deployment']], Metrics: [{ Name: 'EstimatedCost' }] }];
  expect(lines[1]).not.toHaveProperty('_aws');
  expect(lines[2]).toMatchObject({ route: 'last', deployment: 'd', _aws: { CloudWatchMetrics: metrics } });
  // Twenty gigabyte-seconds.
  expect(lines[2].EstimatedCost).toBeCloseTo(0.000267, 5);
});

test('a socket is charged its two hours when it opens, and a large body each 512 KB', () => {
  const ofSocket = (eventType) => 1e6 * priceOfSocketEvent({ requestContext: { eventType } });
  expect(ofSocket('CONNECT') - ofSocket('DISCONNECT')).toBeCloseTo(30);
  expect(1e6 * (priceOfHttp({ body: ' '.repeat(2 ** 22 - 1) }, {}) - priceOfHttp({}, {}))).toBeCloseTo(7);
});

test.concurrent.each(BUNDLES)('the function %s logs the price of a call', async (bundle) => {
  const aws = await listen(
    createServer((_, response) => response.end('{}')),
    '127.0.0.1',
    0,
    0,
  );
  const variables =
    'TABLE_NAME WATCHERS_TABLE_NAME SOCKET_URL BUS_ARN TABLE_ARN DEADLINES_URL DEADLINES_ARN DEAD_LETTERS_URL FAILED_BATCHES SCHEDULE_GROUP SCHEDULER_ROLE_ARN';
  const env = {
    ...process.env,
    ...Object.fromEntries(variables.split(' ').map((name) => [name, 'unused'])),
    AWS_ENDPOINT_URL: aws.url,
    CONNECTIONS_URL: aws.url,
    DEPLOYMENT_NAME: 'shared',
  };
  const event = { Records: [], routeKey: 'GET /nothing', requestContext: { eventType: 'CONNECT' } };
  const script = `(await import('${pathToFileURL(join(bundleFolder(bundle), 'index.mjs'))}')).handler(${JSON.stringify(event)})`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], {
    env,
  }).finally(aws.close);
  expect(JSON.parse(stdout)).toMatchObject({
    deployment: 'shared',
    EstimatedCost: expect.toSatisfy((cost) => cost > 2e-7),
  });
});
