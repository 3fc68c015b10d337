// What Lambda bills for: the games function's deployed bundle, against a bundle of the SDK alone that is built alike.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleFolder } from '../lambdas/bundles.ts';
import { openLocalTable } from '../local/dynamodb/connect.ts';
import { startEngine } from '../local/dynamodb/engine.ts';
import { FUNCTION_OPTIONS } from '../scripts/build/build.ts';
import { buildPrevious, PREVIOUS_VERSION } from '../scripts/previous-release.ts';
import { httpEvent } from '../test/support/aws-events.ts';
import { drawnMoves } from '../test/support/games.ts';
import { intercepted, newProcess } from '../test/support/in-process.ts';
import { scratchFolder } from '../test/support/process.ts';
import { NODE_TOOLS } from '../test/support/tools.ts';
import { figure, inTurns } from './figures.ts';
import { inFreshProcess } from './fresh-process.ts';

const OPTIONS = { turnSeconds: 600 };
const GAMES_A_ROUND = 30;
const WARM_UP_ROUNDS = 15;
const TIMED_ROUNDS = 15;

/** This one, and Lambda's, which `bash .ci/node-tools` installs. */
const NODES = [process.execPath, join(NODE_TOOLS, 'node')].filter(existsSync);

/** It writes a head that our function wrote. A cold function can't know the game, so its first call reads before that. */
const sdkOnly = (item) => `
  import { DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';
  const client = new DynamoDBClient({ cacheMiddleware: true });
  const TableName = process.env.TABLE_NAME;
  let isCold = true;
  const Item = ${JSON.stringify(item)};
  for (const value of Object.values(Item)) if (value.B) value.B = Buffer.from(value.B);
  export async function handler() {
    if (isCold) await client.send(new GetItemCommand({ TableName, Key: { pk: Item.pk, sk: Item.sk }, ConsistentRead: true }));
    isCold = false;
    await client.send(new PutItemCommand({ TableName, Item }));
    return { statusCode: 201, body: '{"game":{"id":""},"seats":[{},{}]}' };
  }`;

const eventFor = (method, path, routeKey, body, more) =>
  httpEvent({ method, url: new URL(`https://example.com${path}`), routeKey, body: JSON.stringify(body), ...more });

const moveEvent = (id, number, token, [row, col]) =>
  eventFor(
    'PUT',
    `/v1/games/${id}/moves/${number}`,
    'PUT /v1/games/{id}/moves/{number}',
    { row, col },
    {
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      pathParameters: { id, number: String(number) },
    },
  );

const coldMove = (url, event) => `
  const start = performance.now();
  const { handler } = await import(${JSON.stringify(url)});
  const { statusCode } = await handler(${JSON.stringify(event)});
  if (statusCode !== 201) throw new Error(statusCode);
  console.log(performance.now() - start);`;

/**
 * All bundles in one process, taking turns. Prints the medians of their microseconds of processor time a move.
 * Games and events are made before that is counted.
 */
const warmMoves = (urls) => `
  const handlers = await Promise.all(${JSON.stringify(urls)}.map(async (url) => (await import(url)).handler));
  const create = ${JSON.stringify(eventFor('POST', '/v1/games', 'POST /v1/games', OPTIONS))};
  const moves = ${JSON.stringify(drawnMoves(3).map((cell, at) => JSON.stringify(moveEvent('GAME', at + 1, 'TOKEN', cell))))};
  async function play(handler) {
    const events = [];
    for (let count = 0; count < ${GAMES_A_ROUND}; count++) {
      const { game, seats } = JSON.parse((await handler(create)).body);
      events.push(...moves.map((text, at) => JSON.parse(text.replaceAll('GAME', game.id).replace('TOKEN', seats[at % 2].token))));
    }
    const start = process.cpuUsage();
    for (const event of events) if ((await handler(event)).statusCode !== 201) throw new Error('A move was refused.');
    const { user, system } = process.cpuUsage(start);
    return (user + system) / events.length;
  }
  const times = handlers.map(() => []);
  for (let round = 0; round < ${WARM_UP_ROUNDS + TIMED_ROUNDS}; round++) {
    for (const [at, handler] of handlers.entries()) times[at].push(await play(handler));
  }
  console.log(JSON.stringify(times.map((all) => all.slice(${WARM_UP_ROUNDS}).sort((a, b) => a - b)[${(TIMED_ROUNDS - 1) / 2}])));`;

function* compare(name, [ours, bare, previous], unit, most) {
  const ratioTo = (theirs) =>
    `${(ours / theirs).toFixed(2)} (${ours.toFixed(0)} ${unit} ÷ ${theirs.toFixed(0)} ${unit})`;
  yield figure(`${name} ÷ the bare function's`, ratioTo(bare), `at most ${most}`, ours / bare <= most);
  yield figure(`${name} ÷ release ${PREVIOUS_VERSION}'s`, ratioTo(previous));
}

export async function* lambda() {
  const { folder, remove } = scratchFolder();
  const engine = await startEngine();
  const dynamo = await openLocalTable(engine.url);
  try {
    let item;
    const spy = intercepted(dynamo, (command, send) => {
      item = command.input.Item;
      return send();
    });
    await (await newProcess(spy).create(OPTIONS)).play(drawnMoves(3).slice(0, 5));
    const stdin = { contents: sdkOnly(item), resolveDir: process.cwd() };
    await build({ ...FUNCTION_OPTIONS, stdin, entryNames: 'sdk', outdir: folder });
    const previous = join(buildPrevious(folder), 'dist/functions/games/index.mjs');
    const bundles = [join(bundleFolder('games'), 'index.mjs'), join(folder, 'sdk.mjs'), previous].map((file) =>
      pathToFileURL(file),
    );

    const env = {
      TABLE_NAME: dynamo.tableName,
      AWS_ENDPOINT_URL_DYNAMODB: engine.url,
      SERVICE_NAME: 'bench',
    };
    for (const node of NODES) {
      const on = `on Node ${execFileSync(node, ['--version']).toString().match(/\d+/)}`;
      const firstMove = (url) => async () => {
        const { id, tokens } = await newProcess(dynamo).create(OPTIONS);
        return inFreshProcess(coldMove(url, moveEvent(id, 1, tokens[1], [1, 1])), env, node);
      };
      yield* compare(`cold start with one move ${on}`, await inTurns(41, bundles.map(firstMove)), 'ms', 1.2);
      yield* compare(
        `processor time of a warm move ${on}`,
        await inFreshProcess(warmMoves(bundles), env, node),
        'µs',
        1.4,
      );
    }
  } finally {
    await dynamo.close();
    await engine.close();
    remove();
  }
}
