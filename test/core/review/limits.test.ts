// A review's limits, made small so that they are reached at once.
import { expect, test } from 'vitest';
import { gridAfter } from '../../../core/bot/grid.ts';
import { Position } from '../../../core/bot/position.ts';
import { ProofTable } from '../../../core/bot/proof-table.ts';
import { Prover } from '../../../core/bot/prover.ts';
import { readRecords } from '../../../core/records/index.ts';
import { BoundedProver } from '../../../core/review/bounded-prover.ts';
import { reviewOf } from '../../../core/review/review.ts';
import { winningLine } from '../../../core/review/winning-line.ts';
import { legal } from '../../../core/rules/judge.ts';
import { atRandom, endless, filled } from '../../support/long-games.ts';
import { checked } from './reviews.ts';

const GOMOKU = { size: 15, inARow: 5, exact: false };

function reviewWithin(limit, { moves: listed, size, inARow, exact = false }) {
  const board = { size, inARow, exact };
  const { moves, result } = legal(board, listed);
  const position = new Position(gridAfter(board, []));
  const prover = new BoundedProver(position, limit);
  const found = reviewOf({ board, moves, position, prover, work: 20_000_000 }, result, () => {});
  return { ...found, work: position.work };
}

test.each([
  ['a full board', filled({ size: 12, inARow: 5 })],
  ['a long game on a large board', endless({ size: 32, inARow: 6 }, 300, atRandom)],
])('%s is cut short within the limit, the same way each time, and every line still wins', (_, { moves, ...board }) => {
  const found = reviewWithin(2_000_000, { moves, ...board });
  expect(found.cutShort).toBe(true);
  expect(found.work).toBeLessThan(2_000_000);
  expect(reviewWithin(2_000_000, { moves, ...board })).toEqual(found);
  checked(board, moves, found);
});

test('with little work, the move that lost is still found', () => {
  const [game] = readRecords('h8 i9 h9 i8 h10 i7 h7 h6 h11');
  const { cutShort, mistakes } = reviewWithin(300_000, game);
  expect(cutShort).toBe(true);
  expect(mistakes).toMatchObject([{ move: 6, after: 'loss' }]);
});

test('the search for a lost proof ends at the limit, and leaves the position as it was', () => {
  const position = new Position(gridAfter(GOMOKU, []));
  const prover = new BoundedProver(position, 1_000_000);
  // No win can be found from the empty board.
  expect(prover.unlessSpent(() => winningLine(position, prover, 2))).toBeUndefined();
  expect([prover.isCutShort, position.free, position.hash]).toEqual([true, 225, 0]);
  expect(position.work).toBeLessThan(1_000_000);
});

/** Once it is given a hash to keep, it has no win in any other position, and none can be found again. */
class ForgetfulTable extends ProofTable {
  find(hash, check) {
    if (this.kept === undefined || hash === this.kept) return super.find(hash, check);
    this.proof = 2 ** 28;
    return true;
  }
}

test('a prover that has lost the later steps of a proof leaves out no defence', () => {
  const [{ moves }] = readRecords('h8 a1 i8 a15 i9');
  const position = new Position(gridAfter(GOMOKU, legal(GOMOKU, moves).moves));
  const table = new ForgetfulTable();
  const prover = new Prover(position, table);
  expect(prover.defences(1_000_000).length).toBeLessThan(position.free / 2);
  position.pass();
  table.kept = position.hash;
  position.pass();
  expect(prover.defences(1_000_000)).toHaveLength(position.free);
});
