import { expect, onTestFinished, test, vi } from 'vitest';
import { UnavailableError } from '../../lambdas/store/table.ts';
import { isQueued, queued } from '../../local/events/queue.ts';
import { BACKLOG_LANES, startWorker } from '../../local/events/worker.ts';
import { inMemory, onSqlite } from '../../local/sqlite/table.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const NOW = 1_000_000;

/** `backlog` has a game's id for each old message. A game whose id starts with "slow" is not done until `release`. */
async function working(backlog, changes = {}) {
  const table = onSqlite(inMemory());
  const add = (id, due) => table.put(queued('test', due, id, 0, { id, due }));
  await Promise.all(backlog.map(add));
  const closing = new AbortController();
  const handled = [];
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  async function handle({ id, due }) {
    handled.push([id, due]);
    if (id.startsWith('slow')) await released;
  }
  const work = { queue: 'test', now: () => NOW, closing: closing.signal, handle, onError() {} };
  const worker = startWorker({ ...work, table: { ...table, ...changes } });
  onTestFinished(async () => {
    closing.abort();
    release();
    await worker.close();
    table.close();
  });
  return { table, add, handled, release, worker };
}

test("a game with 200 slow messages holds up no other game's, and then gets its own in order, once", async () => {
  const { table, handled, release } = await working([...Array(200).fill('slow'), 'quick']);
  await eventually(() =>
    expect(handled).toEqual([
      ['slow', 0],
      ['quick', 200],
    ]),
  );
  release();
  await eventually(async () => expect(await isQueued(table, 'test')).toBe(false));
  expect(handled.filter(([id]) => id === 'slow').map(([, due]) => due)).toEqual([...Array(200).keys()]);
});

test('a fresh message goes ahead of a backlog of slow games', async () => {
  const { add, handled, worker } = await working(Array.from({ length: 300 }, (_, at) => `slow ${at}`));
  await eventually(() => expect(handled).toHaveLength(BACKLOG_LANES));
  await add('fresh', NOW);
  worker.wake();
  await eventually(() => expect(handled.slice(BACKLOG_LANES)).toEqual([['fresh', NOW]]));
});

test("a message that can't be deleted is not handled again", async () => {
  const refusing = vi.fn().mockRejectedValue(new UnavailableError('Full.'));
  const { handled } = await working(['game'], { delete: refusing });
  await eventually(() => expect(refusing).toHaveBeenCalledTimes(2));
  expect(handled).toHaveLength(1);
});
