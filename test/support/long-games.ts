// Games that give a review far more to do than a tournament's do. All are seeded.
import { advise } from '../../core/bot/choose-move.ts';
import { TicTacToe } from '../../core/index.ts';
import { allCells } from './oracle.ts';
import { seeded } from './random.ts';

/** A game of this length. Each move is the one that `choose` gives, or a random one if there is none or it would win. */
export function endless(board, length, choose, seed = 1) {
  const game = new TicTacToe(board.size, board);
  const cells = [];
  let free = seeded(seed)
    .shuffle(allCells(board.size))
    .map(([row, col]) => ({ row, col }));
  const isPlayed = ({ row, col }) => !game.move(row, col, 1 + (cells.length % 2)) || !game.undo();
  while (cells.length < length) {
    const cell = [...choose(board, cells, seed), ...free].find(isPlayed);
    if (!cell) break;
    cells.push(cell);
    free = free.filter(({ row, col }) => row !== cell.row || col !== cell.col);
  }
  return { ...board, moves: cells.map(({ row, col }) => [row, col]) };
}

export const atRandom = () => [];

/** The bot with little time, which lets go of each win that it sees. So the board fills with threats. */
export function sparing(board, cells, seed) {
  const { row, col, outlook } = advise(board, cells, seed, 3000);
  return outlook === 'win' ? [] : [{ row, col }];
}

/** A full board on which no run is longer than two, filled in a random order. Wins come and go, and nobody takes one. */
export function filled(board, seed = 1) {
  const cells = seeded(seed).shuffle(allCells(board.size));
  const isFirst = ([row, col]) => (2 * row + col) % 4 < 2;
  const second = cells.filter((cell) => !isFirst(cell));
  return { ...board, moves: cells.filter(isFirst).flatMap((cell, index) => [cell, second[index]]) };
}
