// The prover against brute force and against a much longer search. These take too long for `npm test`.
import { expect, test } from 'vitest';
import { advise } from '../../../core/bot/choose-move.ts';
import { cellOf, freeSquares, gridAfter } from '../../../core/bot/grid.ts';
import { Position } from '../../../core/bot/position.ts';
import { Prover } from '../../../core/bot/prover.ts';
import { decided } from '../../../core/bot/tactics.ts';
import { judge, review } from '../../../core/index.ts';
import { winningMove } from '../../../core/review/winning-line.ts';
import { asked, bot, freeCells, gameAfter, playGame } from '../../support/opponents.ts';
import { seeded } from '../../support/random.ts';
import { checkedReview, trueOutlook } from '../review/reviews.ts';
import { forcesWin, positionsOf, scattered, upTo } from './oracle.ts';

const positionOf = (game) => new Position(gridAfter(...asked(game)));

// These games have every move of every position. With EVERY_GAME=1 they are all games, which takes a quarter of an hour.
test('on 3×3, outlooks and mistakes are those of minimax', { timeout: 3_600_000 }, () => {
  const board = { size: 3, inARow: 3 };
  const branched = new Set();
  const known = new Map();
  const truth = (moves) => {
    const key = gameAfter(board, moves).grid.join();
    if (!known.has(key)) known.set(key, trueOutlook(board, moves));
    return known.get(key);
  };
  let games = 0;
  function visit(moves) {
    if (judge(moves).verdict === 'Pending') {
      const game = gameAfter(board, moves);
      const isNew = process.env.EVERY_GAME || !branched.has(game.grid.join());
      branched.add(game.grid.join());
      for (const cell of freeCells(game).slice(0, isNew ? undefined : 1)) visit([...moves, cell]);
      return;
    }
    const { outlooks, mistakes } = review(moves);
    const expected = upTo(moves.length + 1).map((count) => truth(moves.slice(0, count)));
    const slips = upTo(moves.length).flatMap((index) => (expected[index] === expected[index + 1] ? [] : index + 1));
    const isKept = ({ move, better }) =>
      truth([...moves.slice(0, move - 1), [better.row, better.col]]) === expected[move - 1];
    const isRight = `${outlooks}` === `${expected}` && `${mistakes.map(({ move }) => move)}` === `${slips}`;
    if (!isRight || !mistakes.every(isKept)) expect.fail(JSON.stringify(moves));
    games++;
  }
  visit([]);
  // 5,478 positions can arise, of which 958 are final.
  expect(branched.size).toBe(5478 - 958);
  if (process.env.EVERY_GAME) expect(games).toBe(255_168);
});

test.each([
  [4, 3, false, 3],
  [4, 3, true, 4],
  [5, 3, true, 11],
  [5, 4, false, 11],
  [5, 4, true, 11],
])(
  'on a board of %i with %i in a row (exact: %s), no proof disagrees with brute force',
  (size, inARow, exact, marks) => {
    const random = seeded(size * inARow);
    let proofs = 0;
    for (const round of upTo(250)) {
      const game = scattered({ size, inARow, exact }, marks + (round % 2), random);
      const prover = new Prover(positionOf(game));
      for (const attacker of [1, 2].filter((player) => prover.wins(player, 200_000))) {
        expect(forcesWin(game, attacker, game.turn), JSON.stringify(game.moves)).toBe(true);
        proofs++;
      }
    }
    expect(proofs).toBeGreaterThan(10);
  },
);

/** The first position of a game in which the prover claims a win, which is its hardest. */
function firstClaim(board, seed) {
  // With six in a row, two careful players draw.
  const { moves } = playGame(board, bot('casual', seed), bot(board.inARow > 5 ? 'easy' : 'casual', seed + 100));
  return positionsOf(board, moves).find((game) => new Prover(positionOf(game)).wins(game.turn, 300_000));
}

test.each([
  [15, 5, false, 10],
  [15, 5, true, 6],
  [7, 4, true, 6],
  [15, 6, false, 2],
])(
  'on a board of %i with %i in a row (exact: %s), each claim is won against a far longer search',
  (size, inARow, exact, games) => {
    const board = { size, inARow, exact };
    const claims = upTo(games).flatMap((seed) => firstClaim(board, seed) ?? []);
    for (const game of claims) {
      const attack = (now) => {
        const position = positionOf(now);
        return Object.values(cellOf(size, winningMove(position, new Prover(position))));
      };
      const defend = (now) => Object.values(advise(...asked(now), 0, 8_000_000)).slice(0, 2);
      const players = game.turn === 1 ? [attack, defend] : [defend, attack];
      expect(playGame(board, ...players, game.moves).winner, JSON.stringify(game.moves)).toBe(game.turn);
    }
    expect(claims.length).toBeGreaterThan(0);
  },
);

test('every defence that the prover leaves out does lose', () => {
  let left = 0;
  for (const seed of upTo(6)) {
    const board = { size: 15, inARow: 5, exact: seed % 2 === 1 };
    const { moves } = playGame(board, bot('casual', seed), bot('casual', seed + 100));
    for (const game of positionsOf(board, moves).slice(0, 40)) {
      const position = positionOf(game);
      if (decided(position)) continue;
      const prover = new Prover(position);
      const defences = prover.defences(10_000);
      for (const move of freeSquares(position.grid).filter((square) => !defences.includes(square))) {
        position.place(move);
        if (!prover.proves(position.turn, 'threats', 5_000_000)) expect.fail(`${JSON.stringify(game.moves)} ${move}`);
        position.takeBack(move);
        left++;
      }
    }
  }
  expect(left).toBeGreaterThan(5000);
});

test('reviews of games between bots hold together at the normal effort', () => {
  for (const seed of upTo(4)) {
    const board = { size: 15, inARow: 5, exact: seed % 2 === 1 };
    const { moves, winner } = playGame(board, bot('casual', seed), bot('casual', seed + 50));
    expect(checkedReview(board, moves, 'normal').outlooks.at(-1)).toBe(winner);
  }
});
