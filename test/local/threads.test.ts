import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_WAIT_MS } from '../../local/busy.ts';
import { MAX_WAITING, startThread } from '../../local/threads/thread.ts';
import { serve } from './servers.ts';

const BOARD = { size: 3, inARow: 3, exact: false };
const HINT = { for: 'hint', about: [BOARD, [{ row: 0, col: 0 }], 0] };
const MOVE = { for: 'move', about: [BOARD, [{ row: 0, col: 0 }], 'best', 0] };

function newThread() {
  const thread = startThread();
  onTestFinished(thread.close);
  const outcome = (question, hasHungUp) =>
    thread.ask(question, hasHungUp).then(
      () => 'answered',
      ({ problem }) => problem.status,
    );
  return { thread, outcome };
}

test('a move goes ahead of the hints that wait', async () => {
  const { thread } = newThread();
  const order = [];
  await Promise.all(
    [HINT, HINT, HINT, MOVE].map((question) => thread.ask(question).then(() => order.push(question.for))),
  );
  expect(order).toEqual(['hint', 'move', 'hint', 'hint']);
});

test('hints past the limit get 503, and leave room for a move', async () => {
  const { outcome } = newThread();
  const outcomes = await Promise.all([...Array(MAX_WAITING + 2).fill(HINT), MOVE].map((question) => outcome(question)));
  expect([outcomes[0], ...outcomes.slice(-2)]).toEqual(['answered', 503, 'answered']);
});

test('work is dropped for a caller who has hung up, or has waited too long', async () => {
  const { outcome } = newThread();
  expect(await Promise.all([outcome(HINT), outcome(MOVE, () => true), outcome(HINT, () => false)])).toEqual([
    'answered',
    503,
    'answered',
  ]);
  const asked = [outcome(HINT), outcome(HINT)];
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + MAX_WAIT_MS + 1);
  expect(await Promise.all(asked).finally(vi.restoreAllMocks)).toEqual(['answered', 503]);
});

test('300 strangers at once are all seated, in pairs', async () => {
  const { api } = await serve();
  const seek = () => api.call('POST', '/v1/games', { key: crypto.randomUUID(), body: { opponent: 'anyone' } });
  const answers = await Promise.all(Array.from({ length: 300 }, seek));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201]));
  expect(new Set(answers.map(({ body }) => body.game.id)).size).toBe(150);
});
