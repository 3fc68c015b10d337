import { expect, test } from 'vitest';
import { hint, IllegalMoveError, review } from '../../../core/index.ts';
import { readRecords } from '../../../core/records/index.ts';
import { playGame, randomPlayer } from '../../support/opponents.ts';
import { seeded } from '../../support/random.ts';
import { upTo } from '../bot/oracle.ts';
import { checkedReview, trueOutlook } from './reviews.ts';

const GOMOKU = { size: 15, inARow: 5 };
const movesOf = (text) => readRecords(text)[0].moves;

test.each([
  [{ size: 3, inARow: 3 }, 60, 0],
  [{ size: 4, inARow: 3 }, 30, 2],
  [{ size: 4, inARow: 3, exact: true }, 30, 3],
  [{ size: 4, inARow: 4 }, 10, 5],
])('on %j, no outlook or better move disagrees with brute force', (board, games, from) => {
  let proved = 0;
  for (const seed of upTo(games)) {
    const player = randomPlayer(seeded(seed));
    const { moves } = playGame(board, player, player);
    const { outlooks, mistakes } = checkedReview(board, moves);
    for (const [count, outlook] of outlooks.entries()) {
      if (count < from || (outlook === null && board.size > 3)) continue;
      expect(outlook).toBe(trueOutlook(board, moves.slice(0, count)));
      proved++;
    }
    for (const { move, better } of mistakes.filter(({ move, before }) => before && move > from)) {
      expect(
        trueOutlook(
          board,
          [...moves.slice(0, move - 1), better].map((cell) => (cell.length ? cell : [cell.row, cell.col])),
        ),
      ).toBe(outlooks[move - 1]);
    }
  }
  expect(proved).toBeGreaterThan(3 * games);
});

test('a double three is proved, and missing it is not called a loss', () => {
  const { outlooks, mistakes } = checkedReview(GOMOKU, movesOf('h8 a1 i8 a15 j9 o1 j10 o15 a8 j8'));
  expect(outlooks.slice(7, 9)).toEqual([1, 1]);
  expect(mistakes.every(({ after, move }) => move % 2 === 0 || after !== 'loss')).toBe(true);
});

test('it gives the same answer again, and counts the positions', () => {
  const moves = movesOf('h8 h9 i8 i9 g8 g9');
  const calls = [];
  const first = review(moves, { ...GOMOKU, effort: 'quick', onProgress: (...call) => calls.push(call) });
  expect(review(moves, { ...GOMOKU, effort: 'quick' })).toEqual(first);
  expect(calls).toEqual(upTo(7).map((done) => [done + 1, 7]));
  expect(review([])).toEqual({ outlooks: [0], mistakes: [], cutShort: false });
});

test('it refuses what it cannot review', () => {
  expect(() =>
    review([
      [0, 0],
      [0, 0],
    ]),
  ).toThrow(IllegalMoveError);
  expect(() => review([[0, 0, 2]])).toThrow(/player 1 moves first/);
  expect(() => review([], { size: 33 })).toThrow(/32×32/);
  expect(() => review([], { onProgress: 1 })).toThrow(/"onProgress"/);
  for (const ask of [review, hint]) expect(() => ask([], { effort: 'toString' })).toThrow(/"effort" must be/);
});
