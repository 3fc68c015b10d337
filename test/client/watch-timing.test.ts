// What a watch does over minutes and hours, on a simulated clock and against a scripted server.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createClient } from '../../client/index.ts';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** `skew` is how far the local clock is ahead, and `left` how much of a turn remains when the watch begins. */
function watching({ push = true, skew = 0, dated = true, turnSeconds = null, left = turnSeconds * SECOND } = {}) {
  const start = Date.now();
  const deadline = turnSeconds && new Date(start - skew + left).toISOString();
  const world = { reads: [], sockets: [], versions: [], stop: new AbortController() };
  const game = () => ({ version: 1, turnSeconds, deadline });
  world.answer = () => ({ type: 'game', game: game() });

  async function fetch(url) {
    const headers = dated ? { date: new Date(Date.now() - skew).toUTCString() } : {};
    if (url.endsWith('/live')) return Response.json({ url: 'ws://127.0.0.1' }, { status: push ? 200 : 404, headers });
    world.reads.push(Date.now() - start);
    return Response.json(deadline && Date.now() - start >= left ? { version: 2, deadline: null } : game(), { headers });
  }

  class Socket extends EventTarget {
    sent = [];
    constructor() {
      super();
      world.sockets.push(this);
      setTimeout(() => this.dispatchEvent(new Event('open')));
    }
    send(text) {
      this.sent.push(JSON.parse(text));
      if (world.answer) this.receive(world.answer());
    }
    receive(message) {
      const data = typeof message === 'string' ? message : JSON.stringify(message);
      this.dispatchEvent(new MessageEvent('message', { data }));
    }
    close() {
      this.closed = true;
    }
  }

  const games = createClient('http://127.0.0.1', { fetch, WebSocket: Socket }).watch('G', {
    signal: world.stop.signal,
  });
  (async () => {
    for await (const { version } of games) world.versions.push(version);
  })().catch(() => {});
  return world;
}

test('it renews the watch every five minutes, on one socket, and reads no more', async () => {
  const { sockets, reads } = watching();
  await pass(16 * MINUTE);
  expect(sockets.map(({ sent }) => sent)).toEqual([new Array(4).fill({ action: 'watch', game: 'G' })]);
  expect(reads).toEqual([0]);
});

test('late, repeated, unknown and broken messages are passed over', async () => {
  const { sockets, versions } = watching();
  await pass(SECOND);
  const games = [3, 2, 3, 4].map((version) => ({ type: 'game', game: { version } }));
  for (const message of [{ type: 'chat', game: { version: 9 } }, { message: 'Forbidden' }, 'null', '<', ...games]) {
    sockets[0].receive(message);
    await pass(1);
  }
  expect(versions).toEqual([1, 3, 4]);
  expect(sockets[0].closed).toBeUndefined();
});

test('a socket that looks open but answers nothing is replaced, and reads fill the gap', async () => {
  const world = watching();
  await pass(SECOND);
  world.answer = undefined;
  await pass(5 * MINUTE + 15 * SECOND);
  expect(world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
  expect(world.reads.length).toBeGreaterThan(1);
});

test('one watcher too many polls, and asks for a place again after five minutes', async () => {
  const world = watching();
  world.answer = () => ({ type: 'problem', problem: { code: 'too_many_watchers' } });
  await pass(4 * MINUTE);
  expect(world.sockets.map(({ closed }) => closed)).toEqual([true]);
  expect(world.reads.slice(0, 3)).toEqual([0, 1000, 2000]);
  await pass(2 * MINUTE);
  expect(world.sockets).toHaveLength(2);
});

test('polling a quiet game slows down to every ten seconds', async () => {
  const { reads } = watching({ push: false });
  await pass(10 * MINUTE);
  expect([reads[1] - reads[0], reads.at(-1) - reads.at(-2)]).toEqual([SECOND, 10 * SECOND]);
});

test.each([true, false])('a stopped watch leaves no timer and no socket (push: %s)', async (push) => {
  const { stop, sockets } = watching({ push, turnSeconds: 600 });
  await pass(MINUTE);
  stop.abort();
  await pass(0);
  expect(vi.getTimerCount()).toBe(0);
  expect(sockets.filter(({ closed }) => !closed)).toEqual([]);
});

describe('with push, and 40 seconds left of a 60-second turn', () => {
  const turn = { turnSeconds: 60, left: 40 * SECOND };

  test('it asks once, at the deadline', async () => {
    const { reads, versions } = watching(turn);
    await pass(2 * MINUTE);
    expect(reads).toEqual([0, 40 * SECOND]);
    expect(versions).toEqual([1, 2]);
  });

  test.each([HOUR, -HOUR])('a clock that is off by %i ms is corrected by the Date header', async (skew) => {
    const { reads, versions } = watching({ ...turn, skew });
    await pass(41 * SECOND);
    expect(versions).toEqual([1, 2]);
    expect(reads).toHaveLength(2);
  });

  test.each([HOUR, 25 * SECOND, -HOUR])('off by %i ms with no Date, it learns within the turn', async (skew) => {
    const { reads, versions } = watching({ ...turn, skew, dated: false });
    await pass(60 * SECOND);
    expect(versions).toEqual([1, 2]);
    expect(reads.length).toBeLessThanOrEqual(10);
  });
});
