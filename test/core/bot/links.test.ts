import { expect, test } from 'vitest';
import { cellOf, freeSquares, gridAfter } from '../../../core/bot/grid.ts';
import { endOf, kindOf, LINK_KINDS, Links } from '../../../core/bot/links.ts';
import { Position } from '../../../core/bot/position.ts';
import { seeded } from '../../support/random.ts';
import { upTo } from './oracle.ts';

const LINES = [
  ([down]) => down === 0,
  ([, right]) => right === 0,
  ([down, right]) => down === right,
  ([down, right]) => down === -right,
];
const strengthOf = (shape) => [2, 4, 5].filter((least) => shape >= least).length;

/** Tries every two free squares, where the survey walks from one. */
function linksByPairs(position) {
  const { size, inARow, marks } = position.grid;
  const free = freeSquares(position.grid);
  return [position.turn, 3 - position.turn].flatMap((player, side) => {
    const across = (square, line) =>
      strengthOf(Math.max(...upTo(4).map((each) => (each === line ? 0 : position.shape(square, each, player)))));
    const link = (start, end) => {
      const offset = ['row', 'col'].map((axis) => cellOf(size, end)[axis] - cellOf(size, start)[axis]);
      const distance = Math.max(...offset.map(Math.abs));
      const line = LINES.findIndex((holds) => holds(offset));
      if (line < 0 || distance === 0 || distance > Math.min(4, inARow - 1) || across(start, line) < 2) return [];
      if (upTo(distance).some((steps) => marks[start + (steps * (end - start)) / distance] === 3 - player)) return [];
      const along = position.shape(end, line, player) >= 2 ? 4 : 0;
      return `${end} ${16 * side + (across(start, line) === 3 ? 8 : 0) + along + across(end, line)}`;
    };
    return free.flatMap((start) => free.flatMap((end) => link(start, end)));
  });
}

test.each([
  { size: 9, inARow: 5, exact: false },
  { size: 6, inARow: 4, exact: true },
  { size: 10, inARow: 7, exact: false },
])('as %o fills, a survey finds each link once', (board) => {
  const position = new Position(gridAfter(board, []));
  const links = new Links(position);
  let total = 0;
  for (const [index, square] of seeded(1).shuffle(freeSquares(position.grid)).entries()) {
    position.place(square);
    if (index % 5) continue;
    links.survey();
    const found = [...links.found.subarray(0, links.count)];
    expect(found.map((link) => `${endOf(link)} ${kindOf(link)}`).sort()).toEqual(linksByPairs(position).sort());
    expect([...links.counts]).toEqual(
      upTo(LINK_KINDS).map((kind) => found.filter((link) => kindOf(link) === kind).length),
    );
    total += found.length;
  }
  expect(total).toBeGreaterThan(20);
});
