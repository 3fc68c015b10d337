import { expect, test } from 'vitest';
import { snapshotAfter } from '../../web/state/snapshot.ts';
import { allCells, playOut } from '../support/oracle.ts';
import { seeded } from '../support/random.ts';

const numbered = (cells) =>
  cells.map(([row, col], index) => ({ number: index + 1, row, col, player: (index % 2) + 1 }));

test.each([
  [2, 2],
  [3, 3],
  [7, 4],
])('on size %i with %i in a row, a run is lit exactly when scanning the board finds a winner', (size, inARow) => {
  const random = seeded(size);
  for (let game = 0; game < 100; game++) {
    const { moves, winners, grid } = playOut(size, random.shuffle(allCells(size)), inARow);
    winners.forEach((winner, index) => {
      const { runs } = snapshotAfter({ size, inARow }, numbered(moves.slice(0, index + 1)));
      expect([...new Set(runs.flat().map(({ row, col }) => grid[row][col]))]).toEqual(winner ? [winner] : []);
    });
  }
});

test('a move that completes two lines lights both', () => {
  const cells = [1, 4, 2, 5, 3, 7, 6, 8, 0].map((index) => allCells(3)[index]);
  const { runs } = snapshotAfter({ size: 3, inARow: 3 }, numbered(cells));
  expect(runs.map((run) => run.map(({ row, col }) => `${row}${col}`).join(' '))).toEqual(['00 01 02', '00 10 20']);
});
