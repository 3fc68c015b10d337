// How strong and how quick the bot is. docs/how-it-works/bot.md has the method and the figures.

import { after, bot, gameAfter, resultFor, winningCells, winsAt } from '../../test/support/opponents.ts';
import { allCells } from '../../test/support/oracle.ts';
import { seeded } from '../../test/support/random.ts';
import { importReleased } from '../../test/support/released.ts';
import { bsdGomoku, isInstalled, NoReply } from './bsd-gomoku.ts';
import { firstSearch } from './first-search.ts';

const P99_LIMIT_MS = 250;
const MUST_SCORE = { 'best against the previous best': 50 };
/** It leaves room for the noise between two processes. */
const FIRST_SEARCH_LIMIT = 1.15;
const GOMOKU = { size: 15, inARow: 5 };
const TIMED_REPLIES = 100;
const SHAPES = [
  [4, 4],
  [7, 5],
  [15, 5, true],
  [19, 6],
  [19, 6, true],
  [32, 4],
  [32, 5],
  [32, 7],
  [32, 10],
  [32, 16],
  [32, 32],
];

/** Two to five marks scattered over a 5×5 patch, which may be anywhere on the board. */
function openingOf({ size }, number) {
  const random = seeded(number);
  const side = Math.min(5, size);
  const top = random.below(size - side + 1);
  const left = random.below(size - side + 1);
  const cells = random.shuffle(allCells(side)).slice(0, 2 + (number % 4));
  return cells.map(([row, col]) => [top + row, left + col]);
}

/** The player, noting the processor time of each reply. */
const timed = (player, replies) => (game) => {
  const start = process.cpuUsage();
  const move = player(game);
  const { user, system } = process.cpuUsage(start);
  replies.push({ ms: (user + system) / 1000, forced: [1, 2].some((seat) => winningCells(game, seat).length > 0) });
  return move;
};

function timesOf(replies) {
  const round = (ms) => Number(ms.toFixed(1));
  const mean = (some) => round(some.reduce((sum, { ms }) => sum + ms, 0) / Math.max(1, some.length));
  const sorted = replies.map(({ ms }) => ms).sort((a, b) => a - b);
  return {
    'mean ms': mean(replies),
    'p99 ms': round(sorted[Math.ceil(0.99 * sorted.length) - 1]),
    'forced ms': mean(replies.filter(({ forced }) => forced)),
  };
}

function playMatch(level, board, openings, opponentFor) {
  const results = { won: 0, drawn: 0, lost: 0, unfinished: 0 };
  const replies = [];
  for (let number = 0; number < openings; number++) {
    for (const seat of [1, 2]) {
      const player = timed(bot(level, number), replies);
      try {
        results[resultFor(board, player, seat, opponentFor(number), openingOf(board, number))]++;
      } catch (error) {
        if (!(error instanceof NoReply)) throw error;
        console.error(error.message);
        results.unfinished++;
      }
    }
  }
  const score = (100 * (results.won + results.drawn / 2)) / (2 * openings - results.unfinished);
  return { ...results, 'score %': Number(score.toFixed(1)), ...timesOf(replies) };
}

async function againstPrevious() {
  const { chooseMove } = await importReleased("export * from './core/bot/choose-move.ts';");
  const replies = [];
  return {
    'casual against the previous casual': playMatch('casual', GOMOKU, 500, (seed) => bot('casual', seed, chooseMove)),
    'best against the previous best': playMatch('best', GOMOKU, 100, (seed) =>
      timed(bot('best', seed, chooseMove), replies),
    ),
    'the previous best in those games': timesOf(replies),
  };
}

function againstOutsider() {
  if (isInstalled())
    return { 'best against bsdgames': playMatch('best', { size: 19, inARow: 5 }, 10, () => bsdGomoku) };
  console.log('Skipped the match against bsdgames, which is not installed: apt-get install bsdgames');
  return {};
}

/** `best` against itself, in as many games as it takes to time enough replies. */
function onShape([size, inARow, exact = false]) {
  const board = { size, inARow, exact };
  const replies = [];
  for (let number = 0; replies.length < TIMED_REPLIES; number++) {
    const player = timed(bot('best', number), replies);
    let game = gameAfter(board, openingOf(board, number));
    while (replies.length < TIMED_REPLIES && game.moves.length < size ** 2) {
      const move = player(game);
      if (winsAt(game, move, game.turn)) break;
      game = after(game, move);
    }
  }
  return [`${size}×${size}, ${exact ? 'exactly ' : ''}${inARow} in a row`, timesOf(replies)];
}

const PARTS = {
  previous: againstPrevious,
  'first-search': firstSearch,
  bsdgames: againstOutsider,
  shapes: () => Object.fromEntries(SHAPES.map(onShape)),
};

const rows = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  const part = await PARTS[name]();
  console.table(part);
  Object.assign(rows, part);
}
for (const [name, row] of Object.entries(rows)) {
  const misses = [
    row['score %'] < MUST_SCORE[name] && `a score under ${MUST_SCORE[name]}%`,
    row['p99 ms'] > P99_LIMIT_MS && `a 99th percentile over ${P99_LIMIT_MS} ms`,
    row['÷ previous'] > FIRST_SEARCH_LIMIT && 'a slower first search than the previous release has',
  ].filter(Boolean);
  for (const miss of misses) console.error(`${name} missed its target, with ${miss}.`);
  if (misses.length > 0) process.exitCode = 1;
}
