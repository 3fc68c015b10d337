import { expect, test } from 'vitest';
import { hint } from '../../../core/index.ts';
import { bot, playGame } from '../../support/opponents.ts';
import { upTo } from '../bot/oracle.ts';
import { checkedReview } from './reviews.ts';

test('on 15×15, every line wins, and hint refutes no better move', () => {
  const seen = new Set();
  for (const seed of upTo(3)) {
    const board = { size: 15, inARow: 5, exact: seed === 2 };
    const { moves, winner } = playGame(board, bot('casual', seed), bot(seed ? 'casual' : 'easy', seed + 9));
    const { outlooks, mistakes } = checkedReview(board, moves);
    expect(outlooks.at(-1)).toBe(winner);
    for (const { move, before, after, better } of mistakes) {
      seen.add(`${before} to ${after}`);
      expect(hint([...moves.slice(0, move - 1), better], board).outlook).not.toBe('win');
    }
  }
  expect(seen).toContain('null to loss');
});
