import { describe, expect, test } from 'vitest';
import { advise, canStillWin, chooseMove } from '../../../core/bot/choose-move.ts';
import {
  after,
  asked,
  bot,
  freeCells,
  gameAfter,
  greedyPlayer,
  playGame,
  randomPlayer,
  resultFor,
} from '../../support/opponents.ts';
import { allCells, scanForWinner } from '../../support/oracle.ts';
import { seeded } from '../../support/random.ts';
import { carelessPositions, hasLineLeft, upTo } from './oracle.ts';
import { keepsItsPromises, provesOnlyTheTruth, winsByFours } from './suites.ts';

const GOMOKU = { size: 15, inARow: 5, exact: false };

const alternate = (first, second) => first.flatMap((move, index) => [move, ...second.slice(index, index + 1)]);

// A reply of `best` takes long, so `casual`, which is the same search with less work, stands in for it where it can.
// bot.check.ts asks `best` itself, and about more positions.
keepsItsPromises('casual', 1);
provesOnlyTheTruth(3);
winsByFours({ games: 4, longest: 4 });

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
});

test.each([1, 2])('casual beats a greedy player at five in a row from seat %i', (seat) => {
  const results = upTo(3).map((seed) => resultFor(GOMOKU, bot('casual', seed), seat, greedyPlayer(seeded(seed))));
  expect(results).toEqual(['won', 'won', 'won']);
});

test.each([8, 32])('casual builds a line of %i on 32×32 if nobody stops it', (inARow) => {
  const firstFree = (game) => freeCells(game).find(([row, col]) => row < 4 && col > 3 && col < 28 && col % 2 === 0);
  const game = playGame({ size: 32, inARow }, bot('casual', 1), firstFree);
  expect(game.winner).toBe(1);
});

test('a six is a win to take and to block, unless the run must be exact', () => {
  const row = [0, 1, 2, 4, 5].map((col) => [4, col]);
  const scattered = [
    [0, 0],
    [0, 8],
    [8, 0],
    [8, 8],
    [0, 4],
  ];
  for (const moves of [alternate(row, scattered), alternate(row, scattered).slice(0, -1)]) {
    const move = (exact) => bot('casual', 0)(gameAfter({ size: 9, inARow: 5, exact }, moves));
    expect(move(false)).toEqual([4, 3]);
    expect(move(true)).not.toEqual([4, 3]);
  }
});

test('advice is the move of best, whatever was asked before', () => {
  const game = gameAfter(GOMOKU, [
    [7, 7],
    [8, 8],
  ]);
  const movesOf = (level) => upTo(3).map((seed) => bot(level, seed)(game));
  const best = movesOf('best');
  expect(movesOf('casual')).not.toEqual(best);
  expect(upTo(3).map((seed) => advise(...asked(game), seed))).toEqual(
    best.map(([row, col]) => ({ row, col, outlook: null })),
  );
});

test('the outlook on 2×2 is a win for player 1 from the start', () => {
  const outlooks = upTo(3).map(
    (count) => advise(...asked(gameAfter({ size: 2, inARow: 2 }, allCells(2).slice(0, count))), 0).outlook,
  );
  expect(outlooks).toEqual(['win', 'loss', 'win']);
});

test.each([
  { size: 3, inARow: 3 },
  { size: 5, inARow: 5 },
  { size: 6, inARow: 5, exact: true },
  { size: 5, inARow: 4, exact: true },
])('a player can still win while a line is left that they have the turns to fill, on %o', (board) => {
  const cases = carelessPositions(board, 20).flatMap((game) => [1, 2].map((player) => ({ game, player })));
  const expected = cases.map(({ game, player }) => hasLineLeft(game, player));
  expect(new Set(expected).size).toBe(2);
  expect(cases.map(({ game, player }) => canStillWin(...asked(game), player))).toEqual(expected);
});

describe.each(['easy', 'casual'])('%s', (level) => {
  test.each([
    [2, 2],
    [4, 4],
    [5, 3],
    [5, 5],
    [32, 3],
    [10, 7],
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
  { ...GOMOKU, games: 10 },
])('easy loses most games on size $size to a player who only looks one move ahead', ({ games, ...board }) => {
  const results = upTo(games).map((seed) =>
    resultFor(board, bot('easy', seed), 1 + (seed % 2), greedyPlayer(seeded(seed))),
  );
  expect(results.filter((result) => result === 'lost').length).toBeGreaterThan(games / 2);
});
