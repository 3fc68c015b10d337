// The bot's tests that take too long for `npm test`.
import { expect, test } from 'vitest';
import { bot, greedyPlayer, resultFor } from '../../support/opponents.ts';
import { seeded } from '../../support/random.ts';
import { importReleased } from '../../support/released.ts';
import { upTo } from './oracle.ts';
import { keepsItsPromises, provesOnlyTheTruth, winsByFours } from './suites.ts';

keepsItsPromises('best', 2);
provesOnlyTheTruth(12);
winsByFours({ games: 150, longest: 6 });

test.each([
  { size: 15, inARow: 5, exact: true },
  { size: 32, inARow: 5, exact: false },
])('best beats a greedy player from the second seat on %o', (board) => {
  expect(resultFor(board, bot('best', 1), 2, greedyPlayer(seeded(1)))).toBe('won');
});

// Between equals, the score of 200 games has a standard deviation of 3.5 points, so this allows two of them.
test('casual is as strong as in the previous release: it scores 43% to 57% over both seats', async () => {
  const { chooseMove } = await importReleased("export * from './core/bot/choose-move.ts';");
  const results = upTo(200).map((seed) =>
    resultFor({ size: 15, inARow: 5 }, bot('casual', seed), 1 + (seed % 2), bot('casual', seed, chooseMove)),
  );
  const score = results.reduce((sum, result) => sum + { won: 1, drawn: 0.5, lost: 0 }[result], 0) / results.length;
  expect(score).toBeGreaterThanOrEqual(0.43);
  expect(score).toBeLessThanOrEqual(0.57);
});
