// How strong and how quick the bot is. docs/how-it-works/bot.md has the method and the figures.

import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { after, bot, gameAfter, winsAt } from '../../test/support/opponents.ts';
import { bsdGomoku, isInstalled } from './bsd-gomoku.ts';
import { firstSearch } from './first-search.ts';
import { playPair, rowOf, timed, timesOf } from './match.ts';
import { freshOpenings, openingOf } from './openings.ts';
import { againstPrevious } from './previous.ts';

const P99_LIMIT_MS = 250;
/** The least and the most. */
const MUST_SCORE = { 'best against the previous best': [50, 100], 'casual against the previous casual': [45, 55] };
/** It leaves room for the noise between two processes. */
const FIRST_SEARCH_LIMIT = 1.15;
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

function againstOutsider() {
  const board = { size: 19, inARow: 5 };
  const play = (opening) => playPair('best', board, opening, bsdGomoku);
  if (isInstalled()) return { 'best against bsdgames': rowOf(freshOpenings(board, 10).map(play)) };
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

const { values, positionals } = parseArgs({ allowPositionals: true, options: { processes: { type: 'string' } } });
const processes = Number(values.processes ?? availableParallelism());

const PARTS = {
  casual: () => againstPrevious('casual', processes),
  best: () => againstPrevious('best', processes),
  'first-search': firstSearch,
  bsdgames: againstOutsider,
  shapes: () => Object.fromEntries(SHAPES.map(onShape)),
};

const rows = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  const part = await PARTS[name]();
  console.table(part);
  Object.assign(rows, part);
}
for (const [name, row] of Object.entries(rows)) {
  const [least, most] = MUST_SCORE[name] ?? [];
  const misses = [
    row['score %'] < least && `a score under ${least}%`,
    row['score %'] > most && `a score over ${most}%`,
    row['p99 ms'] > P99_LIMIT_MS && `a 99th percentile over ${P99_LIMIT_MS} ms`,
    row['÷ previous'] > FIRST_SEARCH_LIMIT && 'a slower first search than the previous release has',
  ].filter(Boolean);
  for (const miss of misses) console.error(`${name} missed its target, with ${miss}.`);
  if (misses.length > 0) process.exitCode = 1;
}
