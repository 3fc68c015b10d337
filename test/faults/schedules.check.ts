// Each race with its quick bound on faults, at which every planted bug is caught. `npm run soak` goes further.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openEngine } from './harness/engine.ts';
import { explore } from './harness/explore.ts';
import { RACES } from './races.ts';

let engine;
beforeAll(async () => {
  engine = await openEngine();
});
afterAll(() => engine.close());

test.each(RACES.map((race) => [race.name, race]))(
  'with no fault, every schedule is safe and every ending is reached for %s',
  async (_, race) => {
    expect((await explore(engine, race, 0)).endings).toBe(race.endings);
  },
);

test.each(RACES.filter(({ quickFaults }) => quickFaults > 0).map((race) => [race.name, race]))(
  'every schedule with a fault is safe for %s',
  async (_, race) => {
    expect((await explore(engine, race, race.quickFaults)).endings).toBeGreaterThanOrEqual(race.endings);
  },
);
