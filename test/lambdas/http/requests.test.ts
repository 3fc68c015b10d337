import { describe, expect, test } from 'vitest';
import { routes, takesSeat } from '../../../core/contract/routes.ts';
import { lineOf } from '../../../lambdas/http/report.ts';
import { intercepted, newProcess } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();
const bytes = (text, encoding) => Uint8Array.from(Buffer.from(text, encoding));
const create = (body, headers) => server.api.call('POST', '/v1/games', { body, headers });

describe.each([undefined, 'application/json', 'application/x-www-form-urlencoded', 'text/plain; charset=latin1'])(
  'with the content type %s',
  (type) => {
    const headers = type ? { 'content-type': type } : {};

    test.each([
      ['plain JSON', '{"size":4}', 4],
      ['a byte-order mark', '\ufeff{"size":4}', 4],
      ['Windows line ends', '{\r\n\t"size": 4.0\r\n}\r\n', 4],
      ['null for an optional field', '{"size":null,"player":null}', 3],
      ['no body', '', 3],
      ['only a line end', '\n', 3],
    ])('%s is read', async (_, body, size) => {
      expect(await create(bytes(body), headers)).toMatchObject({ status: 201, body: { game: { size } } });
    });

    test('UTF-16 is refused, and the answer asks for UTF-8', async () => {
      expect((await create(bytes('\ufeff{"size":4}', 'utf16le'), headers)).body.detail).toContain('UTF-8');
    });
  },
);

test.each([
  ['{"row":"1","col":1}', '"row" must be a whole number, 0 or more, not the string "1".'],
  ['{"row":1,"colum":1}', 'Unknown field "colum". The fields are "row", "col", "player".'],
  ['{"row":1}', '"col" is required.'],
  ['{"row":1,"col":null}', '"col" must be a whole number, 0 or more, not null.'],
  ['{"row":1e999,"col":1}', '"row" must be a whole number'],
  ['{"row":1,"col":1,"__proto__":{}}', 'Unknown field "__proto__"'],
  ['[1,1]', 'Send a JSON object, not an array.'],
  ['null', 'Send a JSON object, not null.'],
  ['{"row":1,', 'not valid JSON'],
  ['row=1&col=1', 'not valid JSON'],
])('the body %s is refused: %s', async (body, detail) => {
  const answer = await server.api.call('PUT', '/v1/games/unknown/moves/1', { body });
  expect(answer).toMatchObject({
    status: 400,
    body: { code: 'invalid_request', detail: expect.stringContaining(detail) },
  });
});

test('the scheme of a token may have any case and spacing', async () => {
  const game = await server.api.create();
  const move = (authorization) =>
    server.api.call('PUT', `${game.path}/moves/1`, { body: { row: 0, col: 0 }, headers: { authorization } });
  expect((await move(`bearer   ${game.tokens[1]}`)).status).toBe(201);
  const { status, headers, body } = await move(game.tokens[1]);
  expect([status, headers.get('www-authenticate'), body.detail]).toEqual([
    401,
    'Bearer',
    expect.stringContaining('Bearer TOKEN'),
  ]);
});

describe.each(Object.values(routes).filter(({ anyQuery }) => !anyQuery))('$method $path', ({ method, path, limit }) => {
  const target = path.replace(/\{(id|user)\}/g, 'unknown'.padEnd(22, '_')).replace(/\{\w+\}/, '1');

  test('refuses an unknown query parameter by name', async () => {
    expect((await server.api.call(method, `${target}?sise=4`)).body.detail).toContain('"sise"');
  });

  if (method === 'GET') return;
  test('refuses a body one byte over its limit, before its form', async () => {
    const most = limit ? 4 * 1024 * 1024 : 16 * 1024;
    const body = 'é'.repeat(most / 2);
    expect((await server.api.call(method, target, { body })).status).toBe(400);
    expect(await server.api.call(method, target, { body: `${body}x` })).toMatchObject({
      status: 413,
      body: { code: 'too_large' },
    });
  });
});

test.each(Object.values(routes).filter(takesSeat))(
  "$method $path refuses no token, and another game's",
  async (route) => {
    const game = await server.api.create();
    const other = await server.api.create();
    const target = route.path.replace('{id}', game.id).replace(/\{\w+\}/, '1');
    const body = route === routes.playMove ? { row: 0, col: 0 } : {};
    for (const token of [undefined, other.tokens[1]]) {
      expect((await server.api.call(route.method, target, { token, body })).body.code).toBe('unauthorized');
    }
    expect(await game.read()).toEqual(game.created);
  },
);

test('the gateway itself answers an unknown route and a huge body', async () => {
  expect(await server.api.call('DELETE', '/v1/games')).toMatchObject({ status: 404, body: { message: 'Not Found' } });
  expect(await create(new Uint8Array(11 * 1024 * 1024))).toMatchObject({
    status: 413,
    body: { message: expect.any(String) },
  });
});

test('a browser on another origin may send tokens and keys, and read the headers', async () => {
  const origin = { origin: 'https://example.com' };
  const preflight = await server.api.call('OPTIONS', '/v1/games/x/moves/1', {
    headers: { ...origin, 'access-control-request-method': 'PUT' },
  });
  expect(Object.fromEntries(preflight.headers)).toMatchObject({
    'access-control-allow-origin': '*',
    'access-control-allow-methods': expect.stringContaining('PUT'),
    'access-control-allow-headers': 'authorization,content-type,idempotency-key,if-none-match,league-key,user-key',
  });
  expect(Object.fromEntries((await create('{', origin)).headers)).toMatchObject({
    'access-control-allow-origin': '*',
    'access-control-expose-headers': 'etag,location,retry-after,date',
  });
});

test("a log line is JSON, with no id, token, invite or key, and a failure's cause stays in the log", async () => {
  const lines = [];
  const report = (request) => lines.push(JSON.parse(lineOf('test', request)));
  let broken = false;
  const dynamo = intercepted(server.dynamo, (_, send) =>
    broken ? Promise.resolve({ Item: { format: { N: '9' } } }) : send(),
  );
  const key = crypto.randomUUID();
  const game = await newProcess(dynamo, { report }).create({ opponent: 'invite' }, key);
  await game.join(key);
  await game.play([[0, 0]]);
  broken = true;
  const failure = await game.read();

  expect(lines.map(({ status }) => status)).toEqual([201, 201, 201, 500]);
  expect(lines[3]).toMatchObject({
    requestId: expect.any(String),
    gameHash: lines[2].gameHash,
    error: { message: expect.stringContaining('format 9') },
  });
  expect(JSON.stringify(failure)).not.toContain('format');
  for (const secret of [key, game.id, game.invite, game.tokens[1], game.tokens[2]])
    expect(JSON.stringify(lines)).not.toContain(secret);
});

test.each(['/', '/v1/openapi.json', '/v1/games/ID/board.png'])(
  'HEAD %s has the headers of a GET, and no body',
  async (path) => {
    const url = server.url + path.replace('ID', (await server.api.create()).id);
    const head = await fetch(url, { method: 'HEAD' });
    const get = await fetch(url);
    const gist = ({ status, headers }) => [status, headers.get('content-type'), headers.get('etag')];
    expect([gist(head), await head.text()]).toEqual([gist(get), '']);
    expect(get.status).toBe(200);
  },
);
