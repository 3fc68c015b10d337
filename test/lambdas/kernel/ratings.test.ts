import { expect, test } from 'vitest';
import { FIRST_RATING, rate } from '../../../lambdas/kernel/ratings.ts';

test("Glickman's worked example comes out as in his paper", () => {
  const player = (rating, deviation) => ({ rating, deviation, volatility: 0.06 });
  const { rating, deviation, volatility } = rate(player(1500, 200), [
    [player(1400, 30), 1],
    [player(1550, 100), 0],
    [player(1700, 300), 0],
  ]);
  expect(Math.abs(rating - 1464.06)).toBeLessThan(0.02);
  expect(Math.abs(deviation - 151.52)).toBeLessThan(0.02);
  expect(volatility).toBeCloseTo(0.05999, 4);
});

test('a game that says nothing leaves the deviation at its limit', () => {
  expect(rate(FIRST_RATING, [[{ ...FIRST_RATING, rating: -3000 }, 1]]).deviation).toBe(350);
});
