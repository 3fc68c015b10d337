import { describe, expect, test } from 'vitest';
import { chooseMove } from '../../lambdas/rules/bot/choose-move.ts';
import {
  bot,
  freeCells,
  gameAfter,
  greedyPlayer,
  playGame,
  randomPlayer,
  resultFor,
  winningCells,
} from '../support/opponents.ts';
import { allCells, scanForWinner } from '../support/oracle.ts';
import { seeded } from '../support/random.ts';

const LEVELS = ['easy', 'best'];
const GOMOKU = { size: 15, inARow: 5 };

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const after = (game, move) => gameAfter(game, [...game.moves, move]);
const alternate = (first, second) => first.flatMap((move, index) => [move, ...second.slice(index, index + 1)]);

/** Whether this move leaves the player two ways to win, and the other player none. */
function isDoubleThreat(game, [row, col], player = game.turn) {
  const next = { ...game, grid: game.grid.with(row, game.grid[row].with(col, player)) };
  return winningCells(next, player).length > 1 && winningCells(next, 3 - player).length === 0;
}

const hasDoubleThreat = (game, player) => freeCells(game).some((move) => isDoubleThreat(game, move, player));

/** Every unfinished position of some seeded games between players who often move at random. */
function carelessPositions(board, games) {
  return upTo(games).flatMap((seed) => {
    const random = seeded(seed);
    const careless = (game) => (random.below(3) === 0 ? greedyPlayer : randomPlayer)(random)(game);
    const { moves } = playGame(board, careless, careless);
    return moves.map((_, count) => gameAfter(board, moves.slice(0, count)));
  });
}

describe.each([
  { size: 4, inARow: 3, games: 60 },
  { size: 4, inARow: 4, games: 150 },
  { size: 6, inARow: 4, games: 30 },
  { size: 8, inARow: 5, games: 15 },
  { size: 9, inARow: 7, games: 20 },
])('on $size×$size with $inARow in a row', ({ games, ...board }) => {
  const positions = carelessPositions(board, games);
  const canWin = (game) => winningCells(game, game.turn).length > 0;
  const mustBlock = (game) => winningCells(game, 3 - game.turn).length > 0;
  const calm = positions.filter((game) => !canWin(game) && !mustBlock(game));

  function expectEveryMove(level, cases, isRight) {
    expect(cases.length).toBeGreaterThanOrEqual(5);
    const wrong = cases.filter((game, seed) => !isRight(game, bot(level, seed)(game)));
    expect(wrong.map(({ moves }) => JSON.stringify(moves))).toEqual([]);
  }

  test.each(LEVELS)('%s takes a win', (level) => {
    const wins = (game, move) => scanForWinner(after(game, move).grid, board.inARow) === game.turn;
    expectEveryMove(level, positions.filter(canWin), wins);
  });

  test('best blocks a loss', () => {
    const threatened = positions.filter((game) => !canWin(game) && mustBlock(game));
    const blocks = (game, move) => winningCells(game, 3 - game.turn).some((cell) => `${cell}` === `${move}`);
    expectEveryMove('best', threatened, blocks);
  });

  test('best makes a double threat', () => {
    expectEveryMove(
      'best',
      calm.filter((game) => hasDoubleThreat(game, game.turn)),
      isDoubleThreat,
    );
  });

  test('best prevents a double threat whenever some move can', () => {
    const prevents = (game, move) => !hasDoubleThreat(after(game, move), 3 - game.turn);
    const endangered = calm.filter(
      (game) => hasDoubleThreat(game, 3 - game.turn) && freeCells(game).some((move) => prevents(game, move)),
    );
    expectEveryMove('best', endangered, prevents);
  });
});

test('best finds the one cell that prevents three double threats', () => {
  // . . . . .
  // X O . x .
  // X O X . .
  // x X . . .    Each x is a double threat for X, who needs four. All three rely on the corner.
  // x . O . .
  const crosses = [
    [2, 0],
    [1, 0],
    [2, 2],
    [3, 1],
  ];
  const noughts = [
    [2, 1],
    [4, 2],
    [1, 1],
  ];
  const game = gameAfter({ size: 5, inARow: 4 }, alternate(crosses, noughts));
  for (const seed of upTo(4)) expect(bot('best', seed)(game)).toEqual([4, 0]);
});

describe('best looks ahead', () => {
  // Player 1 has two open pairs, whose lines cross at row 7, column 7.
  const pairs = [
    [7, 5],
    [7, 6],
    [5, 7],
    [6, 7],
  ];
  const corners = [
    [0, 0],
    [0, 14],
    [14, 0],
    [14, 14],
  ];

  test.each(upTo(3))('and turns two open pairs into five in three moves against its own defence (seed %i)', (seed) => {
    const opening = alternate(pairs, corners);
    const player = (game) => opening[game.moves.length] ?? bot('best', seed)(game);
    const { winner, moves } = playGame(GOMOKU, player, player);
    expect(winner).toBe(1);
    // Two threes, an open four, five: three moves of its own and two replies.
    expect(moves.length).toBe(opening.length + 5);
  });

  test('and wins 4×4 with three in a row from seat 1 against every defence, as theory says it can', () => {
    const winsEveryLine = (game, best) => {
      const next = after(game, best(game));
      if (scanForWinner(next.grid, 3)) return true;
      const replies = freeCells(next).map((move) => after(next, move));
      return (
        replies.length > 0 && replies.every((reply) => !scanForWinner(reply.grid, 3) && winsEveryLine(reply, best))
      );
    };
    for (const seed of upTo(4))
      expect(winsEveryLine(gameAfter({ size: 4, inARow: 3 }, []), bot('best', seed))).toBe(true);
  });

  test.each([1, 2])('and beats a greedy player at five in a row from seat %i', (seat) => {
    const results = upTo(4).map((seed) => resultFor(GOMOKU, bot('best', seed), seat, greedyPlayer(seeded(seed))));
    expect(results).toEqual(['won', 'won', 'won', 'won']);
  });
});

describe.each(LEVELS)('%s', (level) => {
  test.each([
    [2, 2],
    [4, 4],
    [5, 3],
    [5, 5],
    [19, 3],
    [19, 10],
    [19, 19],
  ])('plays a legal game from both seats on size %i with %i in a row', (size, inARow) => {
    for (const seat of [1, 2]) {
      const play = () => resultFor({ size, inARow }, bot(level, size), seat, randomPlayer(seeded(inARow)));
      expect(play).not.toThrow();
    }
  });

  test.each([1, 2, 3, 12])('finds a free cell among the last %i of a 19×19 board that nobody can win', (free) => {
    // Pairs of columns, swapped in every row: no line holds more than two like marks together.
    const cellsOf = (side) => allCells(19).filter(([row, col]) => (row + Math.floor(col / 2)) % 2 === side);
    const game = gameAfter({ size: 19, inARow: 19 }, alternate(cellsOf(0), cellsOf(1)).slice(0, -free));
    expect(freeCells(game)).toHaveLength(free);
    expect(freeCells(game)).toContainEqual(bot(level, free)(game));
  });

  test('answers with a plain cell, the same each time, and leaves its arguments alone', () => {
    const moves = Object.freeze([Object.freeze({ row: 7, col: 7 })]);
    const reply = chooseMove(GOMOKU, moves, level, 5);
    chooseMove(GOMOKU, [...moves, reply], level, 6);
    expect(chooseMove(GOMOKU, moves, level, 5)).toEqual(reply);
    expect(Object.keys(reply)).toEqual(['row', 'col']);
  });

  test.each([
    { size: 3, inARow: 3, moves: [] },
    { size: 3, inARow: 3, moves: [[1, 1]] },
    { ...GOMOKU, moves: [] },
    { ...GOMOKU, moves: [[7, 7]] },
  ])('varies its move with the seed on size $size after $moves', ({ moves, ...board }) => {
    const replies = upTo(24).map((seed) => `${bot(level, seed)(gameAfter(board, moves))}`);
    expect(new Set(replies).size).toBeGreaterThanOrEqual(4);
  });
});

test.each([
  { size: 3, inARow: 3, games: 100 },
  { ...GOMOKU, games: 20 },
])('easy loses most games on size $size to a player who only looks one move ahead', ({ games, ...board }) => {
  const results = upTo(games).map((seed) =>
    resultFor(board, bot('easy', seed), 1 + (seed % 2), greedyPlayer(seeded(seed))),
  );
  expect(results.filter((result) => result === 'lost').length).toBeGreaterThan(games / 2);
});
