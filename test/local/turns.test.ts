import { setImmediate as nextRound } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { REQUEST_TIME_LIMIT_MS } from '../../lambdas/store/dynamodb.ts';
import { UnavailableError } from '../../lambdas/store/table.ts';
import { inTurns, takeTurn } from '../../local/turns.ts';
import { mapTable } from '../support/map-table.ts';

/** Stops the clock, and gives a function that moves it on. */
function stoppedClock() {
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  return (ms) => (now += ms);
}

test.each([
  [0, [0, 1, 2, 'move']],
  [10, [0, 'move', 1, 2]],
])('with turns of %i ms, a move that arrives in the first is served like this: %j', async (ms, expected) => {
  await nextRound();
  const pass = stoppedClock();
  const order = [];
  const work = async (name) => {
    await takeTurn();
    order.push(name);
    pass(ms);
    if (name === 0) await nextRound().then(() => order.push('move'));
  };
  await Promise.all([0, 1, 2].map(work));
  expect(order).toEqual(expected);
});

test("a request's reads fail once it has had its time, unless that was spent on something else", async () => {
  const pass = stoppedClock();
  const table = inTurns(mapTable());
  pass(REQUEST_TIME_LIMIT_MS + 1);
  await expect(table.getRange('p', 'a', 'z')).rejects.toThrow(UnavailableError);
  table.addTime(1000);
  expect(await table.getRange('p', 'a', 'z')).toEqual([]);
});
