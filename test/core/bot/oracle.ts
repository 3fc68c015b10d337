// What the bot is judged by: plain searches that share no code with it, and positions to try them on.
import {
  DIRECTIONS,
  freeCells,
  gameAfter,
  greedyPlayer,
  playGame,
  randomPlayer,
  winningCells,
  winsAt,
} from '../../support/opponents.ts';
import { allCells } from '../../support/oracle.ts';
import { seeded } from '../../support/random.ts';

export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

export const positionsOf = (board, moves) => moves.map((_, count) => gameAfter(board, moves.slice(0, count)));

/** Every unfinished position of some seeded games between players who often move at random. */
export function carelessPositions(board, games) {
  return upTo(games).flatMap((seed) => {
    const random = seeded(seed);
    const careless = (game) => (random.below(3) === 0 ? greedyPlayer : randomPlayer)(random)(game);
    return positionsOf(board, playGame(board, careless, careless).moves);
  });
}

/** A position with this many marks scattered at random, in which nobody has won or can win at once. */
export function scattered(board, marks, random) {
  for (;;) {
    const game = gameAfter(board, []);
    for (const cell of random.shuffle(allCells(board.size))) {
      const player = 1 + (game.moves.length % 2);
      if (game.moves.length === marks) break;
      if (winsAt(game, cell, player) || withMark(game, cell, player, () => threatsNear(game, cell, player).length))
        continue;
      game.grid[cell[0]][cell[1]] = player;
      game.moves.push(cell);
    }
    if (game.moves.length === marks) return gameAfter(board, game.moves);
  }
}

/** What `look` sees while the player has a mark on the cell. */
export function withMark({ grid }, [row, col], player, look) {
  grid[row][col] = player;
  const seen = look();
  grid[row][col] = 0;
  return seen;
}

/** The cells in line with this one on which the player would win. */
export function threatsNear(game, [row, col], player) {
  const cells = [];
  for (const [down, right] of DIRECTIONS) {
    for (let steps = 1 - game.inARow; steps < game.inARow; steps++) {
      const y = row + steps * down;
      const x = col + steps * right;
      if (game.grid[y]?.[x] === 0 && winsAt(game, [y, x], player)) cells.push([y, x]);
    }
  }
  return cells;
}

/** The value for `player`, who is to move: 1 for a win, 0 for a draw, −1 for a loss. */
export function minimax(game, player, free = freeCells(game), alpha = -1, beta = 1) {
  if (free.length === 0) return 0;
  if (free.some((cell) => winsAt(game, cell, player))) return 1;
  const block = free.find((cell) => winsAt(game, cell, 3 - player));
  let best = alpha;
  for (const cell of block ? [block] : free) {
    const rest = free.filter((other) => other !== cell);
    best = Math.max(best, 0 - withMark(game, cell, player, () => minimax(game, 3 - player, rest, -beta, -best)));
    if (best >= beta) break;
  }
  return best;
}

/** Whether the attacker wins against every defence, with `player` to move. */
export function forcesWin(game, attacker, player, known = new Map(), free = freeCells(game)) {
  if (free.length === 0) return false;
  if (free.some((cell) => winsAt(game, cell, player))) return player === attacker;
  const key = game.grid.join();
  if (!known.has(key)) {
    const block = free.find((cell) => winsAt(game, cell, 3 - player));
    const winsAfter = (cell) => {
      const rest = free.filter((other) => other !== cell);
      return withMark(game, cell, player, () => forcesWin(game, attacker, 3 - player, known, rest));
    };
    known.set(key, (block ? [block] : free)[player === attacker ? 'some' : 'every'](winsAfter));
  }
  return known.get(key);
}

/** Whether the player to move can win in this many moves, of which each but the last threatens to win at once. */
export function hasWinByFours(game, moves, failed = new Set()) {
  const player = game.turn;
  const key = game.grid.join();
  if (failed.has(key)) return false;
  failed.add(key);
  if (winningCells(game, player).length > 0) return true;
  const blocks = winningCells(game, 3 - player);
  if (moves < 2 || blocks.length > 1) return false;
  return (blocks.length ? blocks : freeCells(game)).some((cell) =>
    withMark(game, cell, player, () => {
      const [reply] = threatsNear(game, cell, player);
      return reply !== undefined && withMark(game, reply, 3 - player, () => hasWinByFours(game, moves - 1, failed));
    }),
  );
}

/** Whether some `inARow` cells in a line could become the player's win in the turns that they have left. */
export function hasLineLeft(game, player) {
  const { grid, inARow, exact, size, moves } = game;
  const turns = upTo(size ** 2).filter((index) => index >= moves.length && 1 + (index % 2) === player).length;
  return allCells(size).some(([row, col]) =>
    DIRECTIONS.some(([down, right]) => {
      const at = (steps) => grid[row + steps * down]?.[col + steps * right];
      const marks = upTo(inARow).map(at);
      if (exact && (at(-1) === player || at(inARow) === player)) return false;
      return marks.every((mark) => mark === 0 || mark === player) && marks.filter((mark) => !mark).length <= turns;
    }),
  );
}
