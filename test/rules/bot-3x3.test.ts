import { describe, expect, test } from 'vitest';
import { bot, freeCells, gameAfter } from '../support/opponents.ts';
import { scanForWinner } from '../support/oracle.ts';

const BOARD = { size: 3, inARow: 3 };
const SEEDS = [0, 1, 2, 3, 77, 123_456_789, 2 ** 31, 2 ** 32 - 1];

const after = (game, move) => gameAfter(BOARD, [...game.moves, move]);
const isOver = (game) => scanForWinner(game.grid) !== 0 || game.moves.length === 9;

/** Every position that can arise, with its value to the player to move: 1 for a win, 0 for a draw, −1 for a loss. */
const solved = new Map();
function minimax(game) {
  const key = game.grid.join();
  if (!solved.has(key)) {
    const ended = scanForWinner(game.grid) ? -1 : 0;
    const value = isOver(game) ? ended : Math.max(...freeCells(game).map((move) => 0 - minimax(after(game, move))));
    solved.set(key, { game, value });
  }
  return solved.get(key).value;
}
minimax(gameAfter(BOARD, []));
const unfinished = [...solved.values()].filter(({ game }) => !isOver(game));

/** The winner of every game in which `player` has `seat` and the other side tries everything. */
function winnersOfEveryLine(game, player, seat) {
  if (isOver(game)) return [scanForWinner(game.grid)];
  const moves = game.turn === seat ? [player(game)] : freeCells(game);
  return moves.flatMap((move) => winnersOfEveryLine(after(game, move), player, seat));
}

test('the minimax that judges the bot finds the 5,478 known positions, and a draw', () => {
  expect(solved.size).toBe(5478);
  expect(minimax(gameAfter(BOARD, []))).toBe(0);
});

describe.each(SEEDS)('on 3×3 with seed %i, best', (seed) => {
  const best = bot('best', seed);

  test.each([1, 2])('loses no line of play from seat %i', (seat) => {
    expect(new Set(winnersOfEveryLine(gameAfter(BOARD, []), best, seat))).toEqual(new Set([0, seat]));
  });

  // A game ends, so a player who never lets a forced win slip wins it.
  test('keeps every forced win and every draw, from any position', () => {
    const slips = unfinished.filter(({ game, value }) => {
      const [row, col] = best(game);
      return game.grid[row][col] !== 0 || 0 - minimax(after(game, [row, col])) !== value;
    });
    expect(slips.map(({ game }) => JSON.stringify(game.moves))).toEqual([]);
  });
});

test('easy takes every win in one on 3×3', () => {
  const winsWith = (game, move) => scanForWinner(after(game, move).grid) === game.turn;
  const chances = unfinished.filter(({ game }) => freeCells(game).some((move) => winsWith(game, move)));
  expect(chances.length).toBeGreaterThan(1000);
  expect(chances.filter(({ game }, seed) => !winsWith(game, bot('easy', seed)(game)))).toEqual([]);
});
