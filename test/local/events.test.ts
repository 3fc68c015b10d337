import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { GameEvent } from '../../core/contract/answers.ts';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { listen } from '../../local/listen.ts';
import { startServer } from '../../local/server.ts';
import { pathsIn } from '../../local/sqlite/data-folder.ts';
import { openSqlite } from '../../local/sqlite/database.ts';
import { apiAt } from '../support/api.ts';
import { through } from '../support/in-process.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { connectWatcher } from '../support/watcher.ts';
import { newFolder } from './servers.ts';

const SECRET = 'the-receivers-secret';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

beforeEach(() => {
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => log.mockRestore();
});

async function serve(options) {
  const clock = { now: Date.now() };
  const events = [];
  const server = await startServer({ now: () => clock.now, onEvent: (event) => events.push(event), ...options });
  onTestFinished(server.close);
  return { ...server, api: apiAt(server.url), clock, events };
}

/** How many events a running server has yet to post. */
function queuedIn(data) {
  const database = openSqlite(pathsIn(data).file, 'ro', true);
  onTestFinished(database.close);
  return database.value("SELECT count(*) FROM items WHERE pk = 'queue#webhook'", []);
}

/** It answers with each of `statuses` in turn, which may be paired with headers, or not at all for 0, and from then on with 204. */
async function receiver(statuses = []) {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push({ method: request.method, headers: request.headers, body: await text(request) });
    const [status, headers] = [statuses.shift() ?? 204].flat();
    if (status) response.writeHead(status, headers).end();
  });
  const { url, close } = await listen(server, '127.0.0.1', 0, 0);
  onTestFinished(close);
  return { url, posts, statuses };
}

test('each version of a game is one event, the same for the webhook as for onEvent, and none holds a secret', async () => {
  const hook = await receiver();
  const { api, events } = await serve({ webhook: hook.url, webhookSecret: SECRET });
  const key = crypto.randomUUID();
  const user = crypto.randomUUID();
  const game = await api.create({ opponent: 'invite', name: 'host' }, key, user);
  const versions = [game.created];
  for (const change of [
    () => game.join(),
    () => game.move(1, 0, 0),
    () => game.draw(1, 1),
    () => game.resign(2),
    () => game.rematch(1),
  ]) {
    await change();
    await game.move(1, 0, 0, 'nobody');
    versions.push(await game.read());
  }
  await eventually(() => expect([events.length, hook.posts.length]).toEqual([7, 7]));

  const types = ['waiting', 'turn', 'turn', 'draw_offered', 'ended', 'rematched'];
  expect(events.filter((event) => event.game.id === game.id)).toEqual(
    versions.map((version, at) => ({ id: expect.any(String), type: `game.${types[at]}`, game: version })),
  );
  expect(new Set(events.map((event) => v.parse(GameEvent, event).id)).size).toBe(7);
  expect(hook.posts.map(({ body }) => body).sort()).toEqual(events.map((event) => JSON.stringify(event)).sort());
  expect(hook.posts[0]).toMatchObject({ method: 'POST', headers: { authorization: `Bearer ${SECRET}` } });
  for (const secret of [key, user, game.invite, game.tokens[1], game.tokens[2]])
    expect(JSON.stringify(events)).not.toContain(secret);
});

test.each([
  ['a turn', { turnSeconds: 1 }, 1, 'timeout'],
  ['a wait', { opponent: 'invite', waitSeconds: 1 }, 1, 'cancelled'],
  ["a week's clock", { clock: { seconds: 604_800 } }, 604_800, 'timeout'],
])(
  'with nobody reading, the end of %s is an event, and is pushed to a watcher',
  async (_, options, seconds, endedBy) => {
    const { api, events, clock } = await serve();
    const game = await api.create(options);
    const watcher = await connectWatcher(api);
    await watcher.watch(game.id);
    clock.now += seconds * 1000;
    expect((await watcher.reach(2)).endedBy).toBe(endedBy);
    await eventually(() => expect(events.at(-1)).toMatchObject({ type: 'game.ended', game: { endedBy } }));
  },
);

test("a move in time makes its old deadline do nothing, also with another engine's table", async () => {
  const engine = await startEngine();
  onTestFinished(engine.close);
  const { api, events, clock } = await serve({ endpoint: engine.url });
  const moved = await api.create({ turnSeconds: 10 });
  const idle = await api.create({ turnSeconds: 11 });
  clock.now += 5000;
  await moved.play([[0, 0]]);
  clock.now += 6000;
  await eventually(() =>
    expect(events.filter(({ type }) => type === 'game.ended')).toMatchObject([{ game: { id: idle.id } }]),
  );
  expect((await moved.read()).status).toBe('pending');
});

test('an event is sent again after a 503 or a 429 and after onEvent throws, but not after a 403', async () => {
  const hook = await receiver([503, 429, 403]);
  const onEvent = vi.fn().mockRejectedValueOnce(new Error('Not now.'));
  const { api } = await serve({ webhook: hook.url, webhookSecret: SECRET, onEvent });
  const games = [];
  for (const count of [1, 2, 3]) {
    games.push((await api.create()).id);
    await eventually(() => expect(hook.posts.length).toBeGreaterThanOrEqual(count));
  }
  await eventually(() => expect([hook.posts.length, onEvent.mock.calls.length]).toEqual([5, 4]));
  const refused = hook.posts[2].body;
  expect(new Set(hook.posts.map(({ body }) => body)).size).toBe(3);
  expect(hook.posts.slice(3).map(({ body }) => body)).not.toContain(refused);
});

test.each([
  ['a 403', 403],
  ['a negative Retry-After', [503, { 'retry-after': '-1' }]],
])(
  'after %s the event is a dead letter, which is logged, and is sent again once when that is asked for',
  async (_, answer) => {
    const hook = await receiver([answer]);
    const options = { data: newFolder(), webhook: hook.url, webhookSecret: SECRET, onEvent: undefined };
    const first = await serve(options);
    await first.api.create();
    await eventually(() => expect(String(process.stderr.write.mock.calls)).toMatch(/DEAD_LETTER.*--redeliver/));
    await first.close();

    for (const count of [3, 4]) {
      const { api, close } = await serve({ ...options, redeliver: true });
      await api.create();
      await eventually(() => expect(hook.posts).toHaveLength(count));
      // The answers must be in before the stop, or those events would rightly come again.
      await eventually(() => expect(queuedIn(options.data)).toBe(0));
      await close();
    }
    expect(hook.posts.filter(({ body }) => body === hook.posts[0].body)).toHaveLength(2);
  },
);

test.each([
  ['seconds', () => '3600'],
  ['a date', () => new Date(Date.now() + 3_600_000).toUTCString()],
])('Retry-After in %s puts an event off, past a later one that is tried again', async (_, value) => {
  const hook = await receiver([[429, { 'retry-after': value() }], 503]);
  const { api } = await serve({ webhook: hook.url, webhookSecret: SECRET });
  await api.create();
  await eventually(() => expect(hook.posts).toHaveLength(1));
  await api.create();
  await eventually(() => expect(hook.posts).toHaveLength(3));
  expect(hook.posts[2].body).toBe(hook.posts[1].body);
});

test('a dead letter that is sent again names nobody who has been erased since', async () => {
  const hook = await receiver([403]);
  const options = { data: newFolder(), webhook: hook.url, webhookSecret: SECRET };
  const first = await serve(options);
  const user = crypto.randomUUID();
  await first.api.create({ name: 'forget-me', label: 'forget-me' }, undefined, user);
  await first.api.erase(user);
  await eventually(() => expect([hook.posts.length, queuedIn(options.data)]).toEqual([3, 0]));
  await first.close();
  await serve({ ...options, redeliver: true });
  await eventually(() => expect(hook.posts).toHaveLength(4));
  const [refused, again] = [0, 3].map((at) => JSON.parse(hook.posts[at].body));
  expect([refused.game.label, again]).toMatchObject([
    'forget-me',
    { id: refused.id, game: { users: [], label: null } },
  ]);
});

test.each([
  [13, 1],
  [15, 0],
])('%i days after a webhook was unset, %i of its events wait for it', async (days, count) => {
  const data = newFolder();
  const hook = await receiver([0]);
  const first = await serve({ data, webhook: hook.url, webhookSecret: SECRET });
  await first.api.create();
  await first.close();
  await (await serve({ data })).close();
  await serve({ data, now: () => Date.now() + days * 86_400_000 });
  expect(queuedIn(data)).toBe(count);
});

test('a webhook that hangs delays no move, and its events and a deadline survive a kill', async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const hook = await receiver([0]);
  const first = await spawnServer(['--port', '0', '--data', folder, '--webhook', hook.url], {
    env: { TICTACTOE_WEBHOOK_SECRET: SECRET },
  });
  onTestFinished(() => first.stop('SIGKILL'));
  const game = await apiAt(first.url).create({ turnSeconds: 3600 });
  await eventually(() => expect(hook.posts).toHaveLength(1));
  await game.play([[0, 0]]);
  await first.stop('SIGKILL');

  const { api, clock } = await serve({ data: folder, webhook: hook.url, webhookSecret: SECRET, onEvent: undefined });
  clock.now += 3_600_000;
  const versions = () => new Set(hook.posts.slice(1).map(({ body }) => JSON.parse(body).game.version));
  await eventually(() => expect(versions()).toEqual(new Set([1, 2, 3])));
  expect(hook.posts.slice(1).map(({ body }) => body)).toContain(hook.posts[0].body);
  expect(await through(api, game).read()).toMatchObject({ endedBy: 'timeout', winner: 1 });
});

test.each([
  [{ webhook: 'http://127.0.0.1:1' }, /TICTACTOE_WEBHOOK_SECRET/],
  [{ webhook: 'http://127.0.0.1:1', webhookSecret: 'two\nlines' }, /no spaces/],
  [{ webhook: 'http://127.0.0.1:1', webhookSecret: 'user:password' }, /no colon, as on AWS/],
  [{ webhook: 'http://127.0.0.1:1', webhookSecret: 'a'.repeat(506) }, /up to 505 characters/],
  [{ webhook: '127.0.0.1:1', webhookSecret: SECRET }, /^webhook must be a URL/],
  [{ webhook: 'http://me:secret@127.0.0.1:1' }, /not "http:\/\/…@127.0.0.1:1"\.$/],
  [{ webhook: 'http://:secret@127.0.0.1:1' }, /not "http:\/\/…@127.0.0.1:1"\.$/],
  [{ webhook: 'me:secret@127.0.0.1:1' }, /not "…@127.0.0.1:1"\.$/],
  [{ redeliver: true }, /needs the webhook/],
  [{ onEvent: 'log' }, /^onEvent must be a function/],
])('the server does not start with %j', async (options, message) => {
  await expect(startServer(options)).rejects.toThrow(message);
});
