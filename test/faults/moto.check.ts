import { expect, onTestFinished, test } from 'vitest';
import { startVitest } from 'vitest/node';
import { connectLocally } from '../../local/dynamodb/connect.ts';
import { startMoto } from '../support/moto.ts';
import { scanPages } from '../support/server.ts';

test('the behavioural suite passes on moto, so nothing rests on a quirk of dynalite', async () => {
  const moto = await startMoto();
  onTestFinished(() => moto.stop());

  const suites = [
    'test/lambdas/games/',
    'test/lambdas/matching/',
    'test/lambdas/users/',
    'test/store/format-1',
    'test/lambdas/store/table',
    'test/faults/damage',
    'test/faults/expiry',
  ];
  const run = await startVitest('test', suites, {
    watch: false,
    fileParallelism: false,
    provide: { endpoint: moto.url },
  });
  const states = run.state.getTestModules().map((suite) => suite.state());
  expect(new Set(states)).toEqual(new Set(['passed']));

  const dynamo = connectLocally(moto.url);
  onTestFinished(() => dynamo.client.destroy());
  let count = 0;
  for await (const page of scanPages(dynamo)) count += page.Count;
  expect(count, 'items that the suite left in moto').toBeGreaterThan(100);
});
