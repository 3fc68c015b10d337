import { expect, test } from 'vitest';
import { apiRoutes } from '../../../core/contract/routes.ts';
import { newUser } from '../../support/leagues.ts';
import { useServer } from '../../support/server.ts';

const operator = newUser();
const server = useServer({ operator: operator.id });

test.each(['application/json', 'application/octet-stream'])(
  'a body that is not UTF-8, as %s, is refused',
  async (type) => {
    const body = Buffer.from('{"label":"caf\xe9"}', 'latin1');
    const answer = await server.api.call('POST', '/v1/games', { body, headers: { 'content-type': type } });
    expect([answer.status, answer.body.detail]).toEqual([400, expect.stringContaining('not UTF-8')]);
  },
);

test.each([
  ['two million nested lists', `${'['.repeat(2e6)}${']'.repeat(2e6)}`, 400, 'nested too deeply'],
  ['200,000 fields', `[{${Array.from({ length: 2e5 }, (_, at) => `"${at}":{}`)}}]`, 400, 'too many different names'],
  ['a million empty objects', `[${'{},'.repeat(1e6)}{}]`, 413, 'at most 100000'],
  ['two million numbers', `[${'0,'.repeat(2e6)}0]`, 413, 'too many entries'],
])('judge refuses %s before it parses them', async (_, moves, status, cause) => {
  const { body } = await server.api.call('POST', '/v1/judge', { body: `{"moves":${moves}}` });
  expect(body).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test('judge takes the most moves, in their longest form', async () => {
  const moves = Array.from({ length: 100_000 }, (_, at) => ({
    row: at % 1000,
    col: Math.floor(at / 1000),
    player: 1 + (at % 2),
  }));
  const { body } = await server.api.call('POST', '/v1/judge', { body: { size: 2000, moves } });
  expect(body.verdict).toBe('Pending');
});

test('whatever answers GET answers HEAD alike, with no body', async () => {
  const { key } = operator;
  const game = await server.api.create({}, undefined, key, key);
  const headers = { 'user-key': key, 'league-key': key };
  for (const [, { path }] of apiRoutes.filter(([, { method }]) => method === 'GET')) {
    const url = server.url + path.replace('{id}', path.includes('leagues') ? game.created.league : game.id);
    const [got, head] = await Promise.all(['GET', 'HEAD'].map((method) => fetch(url, { method, headers })));
    expect([head.status, head.headers.get('content-type'), await head.text()], path).toEqual([
      200,
      got.headers.get('content-type'),
      '',
    ]);
    await got.arrayBuffer();
  }
});

test("a record names the bot, and has the game's clock", async () => {
  const game = await server.api.create({ opponent: 'bot', level: 'easy', clock: { seconds: 60 } });
  expect(await (await fetch(`${server.url}${game.path}/record.sgf`)).text()).toContain('PW[Bot (easy)]TM[60]');
});
