// The rules worked out the slow way, by scanning the board. It shares no code with the product.

export const allCells = (size) => Array.from({ length: size * size }, (_, i) => [Math.floor(i / size), i % size]);

/** Who has `inARow` marks in a line on a grid of 0, 1 and 2; 0 for nobody. */
export function scanForWinner(grid, inARow = grid.length) {
  for (const [row, col] of allCells(grid.length)) {
    const player = grid[row][col];
    if (!player) continue;
    for (const [down, right] of [
      [0, 1],
      [1, 0],
      [1, 1],
      [1, -1],
    ]) {
      let run = 1;
      while (grid[row + down * run]?.[col + right * run] === player) run++;
      if (run >= inARow) return player;
    }
  }
  return 0;
}

/** Plays `cells` in turn until someone wins, and returns the moves made, the winner after each, and the grid. */
export function playOut(size, cells, inARow = size, opener = 1) {
  const grid = Array.from({ length: size }, () => new Array(size).fill(0));
  const winners = [];
  for (const [row, col] of cells) {
    grid[row][col] = winners.length % 2 === 0 ? opener : 3 - opener;
    winners.push(scanForWinner(grid, inARow));
    if (winners.at(-1)) break;
  }
  return { moves: cells.slice(0, winners.length), winners, grid };
}
