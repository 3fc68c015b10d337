import { expect, test } from 'vitest';
import { FIRST_RATING, rate } from '../../../lambdas/kernel/ratings.ts';
import { seeded } from '../../support/random.ts';

test('300,000 games between two equals stay finite and near 1500', () => {
  const random = seeded(1);
  let a = FIRST_RATING;
  let b = FIRST_RATING;
  const most = { distance: 0, deviation: 0, volatility: 0 };
  for (let game = 0; game < 300_000; game++) {
    const score = random.below(2);
    [a, b] = [rate(a, [[b, score]]), rate(b, [[a, 1 - score]])];
    most.distance = Math.max(most.distance, Math.abs(a.rating - 1500));
    for (const name of ['deviation', 'volatility']) most[name] = Math.max(most[name], a[name]);
  }
  // Luck alone takes a rating a few deviations away now and then.
  expect(most.distance).toBeLessThan(5 * a.deviation);
  expect(most.deviation).toBeLessThanOrEqual(350);
  expect(most.volatility).toBeLessThanOrEqual(0.1);
  expect((a.rating + b.rating) / 2).toBeCloseTo(1500, 0);
});
