// What must hold of any review, checked with code that the bot doesn't share.
import { expect } from 'vitest';
import { judge, review } from '../../../core/index.ts';
import { gameAfter, winningCells } from '../../support/opponents.ts';
import { minimax } from '../bot/oracle.ts';

const ORDER = { win: 1, draw: 0, null: 0, loss: -1 };
const outlookFor = (player, outlook) =>
  outlook === null ? null : outlook === 0 ? 'draw' : outlook === player ? 'win' : 'loss';

/** Reviews a game, and checks that its mistakes follow from its outlooks, and that each line wins. */
export const checkedReview = (board, moves, effort = 'quick') =>
  checked(board, moves, review(moves, { ...board, effort }));

export function checked(board, moves, { outlooks, mistakes }) {
  const steps = moves.map((_, index) => {
    const [before, after] = [0, 1].map((later) => outlookFor(1 + (index % 2), outlooks[index + later]));
    return { move: index + 1, before, after };
  });
  expect(outlooks).toHaveLength(moves.length + 1);
  expect(steps.filter(({ before, after }) => ORDER[after] > ORDER[before])).toEqual([]);
  expect(mistakes).toMatchObject(steps.filter(({ before, after }) => ORDER[after] < ORDER[before]));
  for (const { move, after, better, line } of mistakes) {
    expect([better.row, better.col]).not.toEqual(moves[move - 1]);
    const start = moves.slice(0, after === 'loss' ? move : move - 1);
    const winner = 1 + (start.length % 2);
    expect(judge([...start, ...line], board).winners.at(-1)).toBe(winner);
    for (let index = 1; index < line.length; index += 2) {
      const threats = winningCells(gameAfter(board, [...start, ...line.slice(0, index)]), winner);
      if (threats.length > 0) expect(threats).toContainEqual(line[index]);
    }
  }
  return { outlooks, mistakes };
}

/** Who wins after these moves, or 0, by trying every way to go on. */
export function trueOutlook(board, moves) {
  const winner = judge(moves, board).winners.at(-1);
  if (winner) return winner;
  const game = gameAfter(board, moves);
  return [3 - game.turn, 0, game.turn][1 + minimax(game, game.turn)];
}
