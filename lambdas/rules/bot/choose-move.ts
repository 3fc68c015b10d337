import { type Board, type Cell, other, type Player, playerOf } from '../board.ts';
import { count } from '../counters.ts';
import type { Level } from '../game.ts';
import { countAndWin } from '../win.ts';

/** The next move of an unfinished game that player 1 opened: a win, else a block, else the seed's choice. */
export function chooseMove(board: Board, moves: readonly Cell[], level: Level, seed: number): Cell {
  const { size } = board;
  const taken = new Set(moves.map(({ row, col }) => row * size + col));
  const free = Array.from({ length: size ** 2 }, (_, index) => index)
    .filter((index) => !taken.has(index))
    .map((index) => ({ row: Math.floor(index / size), col: index % size }));
  const me = playerOf(moves.length + 1);
  const winFor = (player: Player): Cell | undefined => free.find((cell) => wins(board, moves, cell, player));
  const move = winFor(me) ?? (level === 'best' ? winFor(other(me)) : undefined) ?? free[seed % free.length];
  if (!move) throw new RangeError('The board is full.');
  return move;
}

function wins(board: Board, moves: readonly Cell[], cell: Cell, player: Player): boolean {
  const counters = new Map<number, number>();
  const marks = new Map(moves.map(({ row, col }, index) => [`${row},${col}`, playerOf(index + 1)]));
  for (const [index, move] of moves.entries()) count(counters, board.size, move, playerOf(index + 1));
  return countAndWin(board, counters, ({ row, col }) => marks.get(`${row},${col}`) ?? 0, cell, player);
}
