// What a watch does over minutes and hours, on a simulated clock and against a scripted server.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createClient } from '../../client/index.ts';

const SECOND = 1000;
const MINUTE = 60_000;
const HOUR = 3_600_000;
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/**
 * A watch of game G. `skew` is how far the local clock is ahead, `left` the time to the game's deadline, and `live`
 * answers `/v1/live`. The other options are fields of the game.
 */
function watching({
  live = () => Response.json({ url: 'ws://127.0.0.1' }),
  skew = 0,
  dated = true,
  left,
  ...fields
} = {}) {
  const start = performance.now();
  const epoch = Date.now() - skew;
  const elapsed = () => performance.now() - start;
  const world = { reads: [], lookUps: 0, sockets: [], connections: [], version: 1 };
  const game = (id) =>
    elapsed() >= left
      ? { id, version: 2, deadline: null, endedBy: 'timeout' }
      : { id, version: world.version, deadline: left && new Date(epoch + left).toISOString(), ...fields };
  world.answer = (id) => ({ type: 'game', game: game(id) });

  async function fetch(url) {
    if (url.endsWith('/live')) return ++world.lookUps && live();
    if (world.offline) throw new TypeError('Failed to fetch');
    world.reads.push(elapsed());
    const headers = dated ? { date: new Date(epoch + elapsed()).toUTCString() } : {};
    return Response.json(game(url.at(-1)), { headers });
  }

  class Socket extends EventTarget {
    sent = [];
    constructor() {
      super();
      world.sockets.push(this);
      setTimeout(() => this.dispatchEvent(new Event('open')));
    }
    send(text) {
      const { action, game: id } = JSON.parse(text);
      this.sent.push(`${action} ${id}`);
      if (action === 'watch') queueMicrotask(() => world.answer && this.receive(world.answer(id)));
    }
    receive(message) {
      const data = typeof message === 'string' ? message : JSON.stringify(message);
      this.dispatchEvent(new MessageEvent('message', { data }));
    }
    close() {
      this.closed = true;
    }
  }

  const client = createClient('http://127.0.0.1', { fetch, WebSocket: Socket });
  world.watch = (id) => {
    const watch = { versions: [], connections: [], stop: new AbortController() };
    const options = { signal: watch.stop.signal, onConnection: (connection) => watch.connections.push(connection) };
    (async () => {
      for await (const { version } of client.watch(id, options)) watch.versions.push(version);
    })().catch(() => {});
    return watch;
  };
  return Object.assign(world, world.watch('G'), { client });
}

const notFound = () => Response.json({ message: 'Not Found' }, { status: 404 });

test('it renews the watch every five minutes, on one socket', async () => {
  const { sockets } = watching();
  await pass(16 * MINUTE);
  expect(sockets.map(({ sent }) => sent)).toEqual([new Array(4).fill('watch G')]);
});

test('late, repeated, unknown and broken messages are passed over', async () => {
  const { sockets, versions } = watching();
  await pass(SECOND);
  const games = [3, 2, 3, 4].map((version) => ({ type: 'game', game: { id: 'G', version } }));
  const strange = [{ type: 'chat', game: { id: 'G', version: 9 } }, { message: 'Forbidden' }, 'null', '<'];
  for (const message of [...strange, ...games]) {
    sockets[0].receive(message);
    await pass(1);
  }
  expect(versions).toEqual([1, 3, 4]);
  expect(sockets[0].closed).toBeUndefined();
});

describe('a socket that looks open but says nothing', () => {
  test.each([
    ['no clock', {}, 8 * SECOND],
    ['30 seconds a move', { turnSeconds: 30 }, 3 * SECOND],
    ["20 seconds on one seat's clock", { remainingMs: [HOUR, 20 * SECOND] }, 2 * SECOND],
  ])('hides no move for long with %s', async (_name, fields, limit) => {
    const world = watching(fields);
    await pass(2 * MINUTE + 1);
    Object.assign(world, { answer: undefined, version: 2 });
    await pass(limit);
    expect(world.versions).toEqual([1, 2]);
    expect(world.connections.slice(-2)).toEqual(['push', 'polling']);
    await pass(11 * SECOND);
    expect(world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
  });

  test('is found out by the renewal in a quiet game', async () => {
    const world = watching();
    await pass(SECOND);
    world.answer = undefined;
    await pass(5 * MINUTE + 15 * SECOND);
    expect(world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
  });

  test('is not called live once reads fail', async () => {
    const world = watching();
    await pass(SECOND);
    world.offline = true;
    await pass(8 * SECOND);
    expect(world.connections.at(-1)).toBe('reconnecting');
  });
});

test('watches share a socket, each hears only of its game, and the last to leave closes it', async () => {
  const world = watching();
  await pass(SECOND);
  const same = world.watch('G');
  const another = world.watch('H');
  await pass(SECOND);
  const [socket] = world.sockets;
  socket.receive({ type: 'game', game: { id: 'G', version: 5 } });
  await pass(1);
  expect([world, same, another].map(({ versions }) => versions)).toEqual([[1, 5], [1, 5], [1]]);
  for (const { stop } of [world, another]) stop.abort();
  expect(socket.sent.filter((text) => text.startsWith('unwatch'))).toEqual(['unwatch H']);
  same.stop.abort();
  expect(world.sockets.map(({ closed }) => closed)).toEqual([true]);
});

test('one watcher too many polls, spares the other games, and asks again after five minutes', async () => {
  const world = watching();
  await pass(SECOND);
  const { answer } = world;
  world.answer = (gameId) => ({ type: 'problem', problem: { status: 429, code: 'too_many_watchers', gameId } });
  const refused = world.watch('H');
  await pass(4 * MINUTE);
  expect([world.connections.at(-1), refused.connections.at(-1)]).toEqual(['push', 'polling']);
  world.answer = answer;
  await pass(MINUTE);
  expect(refused.connections.at(-1)).toBe('push');
  expect(world.sockets).toHaveLength(1);
});

test('polling a quiet game slows down to every eight seconds', async () => {
  const { reads } = watching({ live: notFound });
  await pass(10 * MINUTE);
  expect([reads[1] - reads[0], reads.at(-1) - reads.at(-2)]).toEqual([SECOND, 8 * SECOND]);
});

test("setting the clock back delays no poll, and doesn't move the server's time", async () => {
  const { reads, client } = watching({ live: notFound });
  await pass(500);
  const before = client.now();
  vi.setSystemTime(Date.now() - 20 * SECOND);
  expect(client.now()).toBe(before);
  await pass(2 * SECOND);
  expect(reads).toEqual([0, 1000, 2000]);
});

test.each([
  ['a 404', notFound, 1],
  ['a 404 that the browser hides', () => Promise.reject(new TypeError('Failed to fetch')), 3],
])('it stops looking for a socket after %s', async (_name, live, lookUps) => {
  const world = watching({ live });
  await pass(5 * MINUTE);
  expect(world.lookUps).toBe(lookUps);
});

test.each([undefined, notFound])('a stopped watch leaves no timer and no socket (%#)', async (live) => {
  const { stop, sockets } = watching({ live, turnSeconds: 600, left: 10 * MINUTE });
  await pass(MINUTE);
  stop.abort();
  await pass(0);
  expect(vi.getTimerCount()).toBe(0);
  expect(sockets.filter(({ closed }) => !closed)).toEqual([]);
});

describe('with push, and a deadline in 43 seconds', () => {
  const left = 43 * SECOND;

  test.each([
    ['a turn', { turnSeconds: 600 }],
    ['a clock', { remainingMs: [HOUR, HOUR] }],
    ['a wait', { status: 'waiting' }],
  ])('it reads when %s runs out', async (_name, fields) => {
    const { reads, versions } = watching({ left, ...fields });
    await pass(left);
    expect(reads).toEqual([0, 8, 16, 24, 32, 40, 43].map((seconds) => seconds * SECOND));
    expect(versions).toEqual([1, 2]);
  });

  test.each([HOUR, -HOUR])('a clock that is off by %i ms is corrected by the Date header', async (skew) => {
    const { versions } = watching({ left, skew });
    await pass(left + SECOND);
    expect(versions).toEqual([1, 2]);
  });

  test.each([HOUR, 25 * SECOND, -HOUR])('off by %i ms with no Date, it learns at the next read', async (skew) => {
    const { reads, versions } = watching({ left, skew, dated: false });
    await pass(left + 8 * SECOND);
    expect(versions).toEqual([1, 2]);
    expect(reads.length).toBeLessThanOrEqual(12);
  });
});
