// During a deployment, and after a rollback, the released functions and today's serve one table.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importReleased } from '../support/released.ts';
import { addCounts, GAMES, runChaos } from './harness/chaos.ts';
import { openEngine } from './harness/engine.ts';
import { explore } from './harness/explore.ts';
import { RACES } from './races.ts';

let engine;
let released;
beforeAll(async () => {
  engine = await openEngine();
  released = await importReleased(
    `import { onDynamo } from './lambdas/store/dynamodb.ts';
     import { createStore as create } from './lambdas/store/store.ts';
     import { layoutFor } from './test/support/games.ts';
     export { gamesFunction } from './lambdas/games/function.ts';
     export { encodeHead as itemOf } from './lambdas/store/formats/codec.ts';
     export const createStore = (dynamo) => create(onDynamo(dynamo), { layoutFor });`,
  );
});
afterAll(() => engine.close());

// The previous release knows no outages.
test.each(RACES.filter(({ hasOutages }) => !hasOutages).map((race) => [race.name, race]))(
  'with either side on the released code, %s is safe',
  async (_, race) => {
    for (const side of ['A', 'B']) {
      const { endings } = await explore(engine, { ...race, codes: { [side]: released } }, race.quickFaults);
      expect(endings).toBeGreaterThanOrEqual(race.endings);
    }
  },
);

test('chaos finds nothing with one of three instances on the released code', async () => {
  const counts = {};
  for (const seed of GAMES.keys()) addCounts(counts, await runChaos(seed, { codes: [released] }));
  expect(counts['answer: move 201']).toBeGreaterThan(100);
});
