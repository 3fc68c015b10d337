// Short runs. chaos.check.ts has long ones, on every kind of game.
import { expect, test } from 'vitest';
import { GAMES, runChaos } from './harness/chaos.ts';

const steps = 300;

test.each([8, 12, 13])(
  'under the chaos of seed %i, every write and every answer agrees with the model',
  async (seed) => {
    const counts = await runChaos(seed, { steps });
    expect(Object.keys(counts).filter((name) => /^fault|^answer.* 20\d$/.test(name)).length).toBeGreaterThan(6);
  },
);

test('a seed gives the same run again, and another seed another', async () => {
  const first = [];
  const second = [];
  const third = [];
  const games = [GAMES[2]];
  for (const run of [first, second]) await runChaos(2, { games, steps, log: (step) => run.push(step) });
  await runChaos(3, { games, steps, log: (step) => third.push(step) });
  expect(first.length).toBeGreaterThan(100);
  expect(second).toEqual(first);
  expect(third).not.toEqual(first);
});
