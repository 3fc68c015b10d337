import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { BUNDLES, bundleFolder } from '../../lambdas/bundles.ts';
import { apiAt } from '../support/api.ts';
import { httpEvent, socketEvent, streamEvent } from '../support/aws-events.ts';
import { rehearse } from './processes.ts';
import { functionIn, synth } from './synth.ts';
import { tour } from './tour.ts';

const ORIGIN = 'https://api.example.com';
const SOCKET = 'L0SM9cOFvHcCIhw=';

let stacks;
let aws;
let log;
let toured;
let live;
let unknown;

/** Everything that makes a function call AWS, once. The tests look at what it left behind. */
beforeAll(async () => {
  stacks = synth();
  aws = await rehearse(stacks);
  try {
    const api = apiAt(ORIGIN, aws.send);
    // A creation that is slower than its turn, as a cold one can be, would record the timeout itself.
    await api.create();
    // With a user, whose pointer is retired by whichever function records the end.
    const withDeadline = () => api.create({ turnSeconds: 2 }, undefined, crypto.randomUUID());
    const timed = await withDeadline();
    const pictured = await withDeadline();
    toured = await tour(ORIGIN, aws.send);

    // Long enough for the first moves to have left the head.
    const large = await api.create({ size: 52 });
    await large.play(Array.from({ length: 66 }, (_, index) => [index % 2, Math.floor(index / 2)]));
    expect((await large.history()).moves).toHaveLength(66);
    await aws.send(`${ORIGIN}${large.path}/record.sgf`);

    live = await api.call('GET', '/v1/live');
    unknown = await aws.toRoute(
      httpEvent({ method: 'GET', url: new URL('/v1/live', ORIGIN), routeKey: 'GET /v1/{proxy+}' }),
    );
    const watched = await api.create();
    await aws.toSocket(socketEvent('CONNECT', SOCKET));
    await aws.toSocket(socketEvent('MESSAGE', SOCKET, { action: 'watch', game: watched.id }));
    await api.call('PUT', `${watched.path}/moves/1`, {
      token: watched.tokens[1],
      headers: { 'content-type': 'application/json' },
      body: { row: 1, col: 1 },
    });
    const change = streamEvent(aws.calls.findLast(({ action }) => action === 'dynamodb:PutItem').input.Item);
    expect(await aws.toStream(change)).toEqual({ batchItemFailures: [] });

    while (Date.now() <= Date.parse(pictured.created.deadline)) await sleep(50);
    await aws.send(`${ORIGIN}${pictured.path}/board.png`);
    await aws.toSocket(socketEvent('MESSAGE', SOCKET, { action: 'watch', game: timed.id }));
    aws.gone.add(SOCKET);
    await aws.toStream(change);
    await aws.toSocket(socketEvent('DISCONNECT', SOCKET));
  } finally {
    log = await aws.close();
  }
});

test("a watcher finds the WebSocket, and gets a game, its next move, and another game's timeout", () => {
  expect(live.body.url).toMatch(/^wss:\/\/PushWebSocket\w+\.execute-api\..*\/v1$/);
  expect(
    aws.calls
      .filter(({ socket }) => socket === SOCKET)
      .slice(0, 3)
      .map(({ input }) => input.game),
  ).toMatchObject([{ board: ['...', '...', '...'] }, { board: ['...', '.X.', '...'] }, { endedBy: 'timeout' }]);
});

test('what no route matches gets its 404 from a function, so that the gateway adds CORS headers', () => {
  expect(unknown).toMatchObject({ statusCode: 404, body: '{"message":"Not Found"}' });
});

// Those of the events stack have a rehearsal of their own.
test.each(BUNDLES.filter((bundle) => !['relay', 'timer', 'redeliver'].includes(bundle)))(
  'the %s function is allowed exactly the calls that it makes',
  (bundle) => {
    const { id, statements } = stacks.map((stack) => functionIn(stack, bundle)).find(Boolean);
    const allowed = statements
      .flatMap(({ Action, Resource }) => [Action].flat().map((action) => `${action} ${aws.evaluate(Resource)}`))
      // Lambda itself writes the log and reads the stream.
      .filter((grant) => !/^logs:|^dynamodb:(\w+Streams?|GetRecords|GetShardIterator) /.test(grant))
      .map((grant) => grant.replace(/arn:[^/]+/, ''));
    const made = aws.calls.filter(({ caller }) => caller === id).map(({ action, resource }) => `${action} ${resource}`);
    expect(allowed.sort()).toEqual([...new Set(made)].sort());
  },
);

const lines = () =>
  log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test("the log is JSON, with the request's id and a hash of the game's id, and never a secret", () => {
  const { game, key, user } = toured;
  const gameHash = createHash('sha256').update(game.id).digest('hex').slice(0, 16);
  expect(lines()).toContainEqual(
    expect.objectContaining({ requestId: 'JKJaXmPLvHcESHA=', gameHash, status: 409, code: 'game_over' }),
  );
  expect(lines().filter(({ level }) => level === 'ERROR')).toEqual([]);
  for (const secret of [game.id, game.invite, game.tokens[1], game.tokens[2], key, user])
    expect(log).not.toContain(secret);
});

test('the dashboard draws the very metrics that moves publish', () => {
  const published = lines().flatMap((line) =>
    (line._aws?.CloudWatchMetrics ?? []).map(({ Namespace, Metrics: [{ Name }], Dimensions: [names] }) =>
      [Namespace, Name, ...names.flatMap((name) => [name, line[name]])].join(),
    ),
  );
  const { widgets } = JSON.parse(aws.evaluate(stacks[0].all('CloudWatch::Dashboard')[0].DashboardBody));
  const { metrics } = widgets.find(({ properties }) => properties.title === 'Moves').properties;
  const counts = metrics.map((metric) => [
    metric[1],
    published.filter((each) => each === metric.slice(0, 4).join()).length,
  ]);
  expect(Object.fromEntries(counts)).toEqual({ MovesAccepted: 5 + 5 + 2 + 66 + 1, MovesReplayed: 1, MovesRefused: 1 });
});

test("under SAM with no engine named, the games function refuses to load rather than use the user's account", () => {
  const env = { AWS_SAM_LOCAL: 'true', TABLE_NAME: 'games', AWS_ENDPOINT_URL_DYNAMODB: '' };
  const { status, stderr } = spawnSync(process.execPath, ['index.mjs'], {
    cwd: bundleFolder('games'),
    env,
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Error: AWS_ENDPOINT_URL_DYNAMODB is not set.*npm run sam/m);
});
