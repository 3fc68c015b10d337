// Players to set against the bot, and a referee. A player is a function from a game to its next [row, col].
import { chooseMove } from '../../core/bot/choose-move.ts';
import { allCells } from './oracle.ts';

export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/** The game after these moves, which are taken on trust. */
export function gameAfter({ size, inARow, exact = false }, moves) {
  const grid = Array.from({ length: size }, () => new Array(size).fill(0));
  for (const [index, [row, col]] of moves.entries()) grid[row][col] = 1 + (index % 2);
  return { size, inARow, exact, moves, grid, turn: 1 + (moves.length % 2) };
}

export const freeCells = ({ size, grid }) => allCells(size).filter(([row, col]) => grid[row][col] === 0);

export const after = (game, move) => gameAfter(game, [...game.moves, move]);

/** Plays a game from its opening to its end, and throws if a move is illegal. */
export function playGame(board, first, second, opening = []) {
  let game = gameAfter(board, opening);
  while (game.moves.length < board.size ** 2) {
    const [row, col] = (game.turn === 1 ? first : second)(game);
    if (game.grid[row]?.[col] !== 0) throw new Error(`Illegal move ${row},${col} after ${JSON.stringify(game.moves)}`);
    if (winsAt(game, [row, col], game.turn)) return { winner: game.turn, moves: [...game.moves, [row, col]] };
    game = after(game, [row, col]);
  }
  return { winner: 0, moves: game.moves };
}

/** How a game went for `player`, who sat in `seat`: 'won', 'drawn' or 'lost'. */
export function resultFor(board, player, seat, opponent, opening = []) {
  const [first, second] = seat === 1 ? [player, opponent] : [opponent, player];
  const { winner } = playGame(board, first, second, opening);
  if (!winner) return 'drawn';
  return winner === seat ? 'won' : 'lost';
}

/** A game as the bot's functions take it: the board, then the moves. */
export const asked = ({ size, inARow, exact, moves }) => [
  { size, inARow, exact },
  moves.map(([row, col]) => ({ row, col })),
];

export const bot =
  (level, seed, choose = chooseMove) =>
  (game) => {
    const { row, col } = choose(...asked(game), level, seed);
    return [row, col];
  };

export const randomPlayer = (random) => (game) => random.pick(freeCells(game));

/** Takes a win, blocks a loss, and otherwise extends its longest line that has room to become a win. */
export const greedyPlayer = (random) => (game) => {
  const urgent = winningCells(game, game.turn)[0] ?? winningCells(game, 3 - game.turn)[0];
  if (urgent) return urgent;
  const free = freeCells(game);
  const runs = free.map((cell) => longestRun(game, cell, game.turn));
  const longest = Math.max(...runs);
  return random.pick(free.filter((_, index) => runs[index] === longest));
};

export const winningCells = (game, player) => freeCells(game).filter((cell) => winsAt(game, cell, player));

/** Whether the player's mark on this cell would win. */
export function winsAt({ grid, inARow, exact }, [row, col], player) {
  for (const [down, right] of DIRECTIONS) {
    let ahead = 1;
    let behind = 1;
    while (grid[row + down * ahead]?.[col + right * ahead] === player) ahead++;
    while (grid[row - down * behind]?.[col - right * behind] === player) behind++;
    const run = ahead + behind - 1;
    if (exact ? run === inARow : run >= inARow) return true;
  }
  return false;
}

/** The longest run that a mark on this cell would be part of, among those with room for `inARow`. */
function longestRun({ grid, inARow }, [row, col], player) {
  let longest = 0;
  for (const [down, right] of DIRECTIONS) {
    const extent = (fits) => {
      let ahead = 1;
      let behind = 1;
      while (fits(grid[row + down * ahead]?.[col + right * ahead])) ahead++;
      while (fits(grid[row - down * behind]?.[col - right * behind])) behind++;
      return ahead + behind - 1;
    };
    const run = extent((mark) => mark === player);
    if (run > longest && extent((mark) => mark === player || mark === 0) >= inARow) longest = run;
  }
  return longest;
}
