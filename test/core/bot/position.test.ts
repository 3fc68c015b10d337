import { expect, test } from 'vitest';
import { freeSquares, gridAfter } from '../../../core/bot/grid.ts';
import { Position } from '../../../core/bot/position.ts';
import { OPEN_THREE, RANKS } from '../../../core/bot/shapes.ts';
import { seeded } from '../../support/random.ts';
import { upTo } from './oracle.ts';

const factsOf = (position) =>
  [1, 2].map((player) => ({
    shapes: freeSquares(position.grid).map((square) => position.shapes(square, player)),
    counts: upTo(RANKS - 1).map((rank) => position.count(rank + 1, player)),
    threats: position.squaresFrom(OPEN_THREE, player),
  }));

// A line of 32 fills every bit of its number. Seven in a row, and exactly six, reach too far to be looked up.
test.each([
  { size: 4, inARow: 3, exact: true },
  { size: 15, inARow: 5, exact: false },
  { size: 15, inARow: 5, exact: true },
  { size: 32, inARow: 5, exact: true },
  { size: 32, inARow: 6, exact: false },
  { size: 12, inARow: 6, exact: true },
  { size: 12, inARow: 7, exact: false },
])('as marks are placed and taken back on %o, a position knows what a fresh one would', (board) => {
  const random = seeded(board.size);
  const position = new Position(gridAfter(board, []));
  const squares = random.shuffle(freeSquares(position.grid));
  const stride = Math.ceil(squares.length / 20);
  for (const [index, square] of squares.entries()) {
    const detour = random.pick(squares.slice(index));
    position.place(detour);
    position.takeBack(detour);
    position.place(square);
    if (index % stride === 0) expect(factsOf(position)).toEqual(factsOf(new Position(position.grid)));
  }
});
