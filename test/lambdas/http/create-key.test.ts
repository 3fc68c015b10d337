import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { serverOptionsOf } from '../../../cli/serve.ts';
import { createClient } from '../../../client/index.ts';
import { useServer } from '../../support/server.ts';

const SECRET = 'a secret-that/only+the=backend_has'.replace(' ', '.');
const createKeyHash = createHash('sha256').update(SECRET).digest('hex').toUpperCase();
const server = useServer({ createKeyHash });

test.each([
  ['/v1/games', {}],
  ['/v1/games', { opponent: 'anyone' }],
  ['/v1/hint', { moves: [] }],
])('%s with %j needs the secret, and its hash is no use', async (path, body) => {
  const send = (token) => server.api.call('POST', path, { body, token, key: crypto.randomUUID() });
  for (const token of [undefined, 'wrong', createKeyHash]) {
    expect(await send(token)).toMatchObject({ status: 401, body: { detail: expect.stringContaining('create key') } });
  }
  expect((await send(SECRET)).status).toBeLessThan(300);
});

test('the client sends it, and those who are handed a seat need none, for a rematch either', async () => {
  const backend = createClient(server.url, { createKey: SECRET });
  const stranger = createClient(server.url);
  expect((await backend.hint([])).outlook).toBe('draw');
  const host = await backend.create({ opponent: 'invite' });
  const guest = await stranger.join(host.id, host.invite);
  await guest.resign();
  expect((await guest.rematch()).game.status).toBe('waiting');
  expect((await stranger.judge([])).verdict).toBe('Pending');
});

test('the flag takes a hash, and does not repeat a secret that was given in its place', () => {
  expect(serverOptionsOf({ port: '0', 'create-key-hash': createKeyHash }).createKeyHash).toBe(createKeyHash);
  expect(() => serverOptionsOf({ port: '0', 'create-key-hash': SECRET })).toThrow(
    /^--create-key-hash must be .*sha256sum$/,
  );
});
