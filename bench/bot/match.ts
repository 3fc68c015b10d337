// A match is made of pairs of games: one opening, played from both seats.
import { bot, resultFor, winningCells } from '../../test/support/opponents.ts';
import { mean, percentile, sum } from '../figures.ts';
import { NoReply } from './bsd-gomoku.ts';

const POINTS = { won: 100, drawn: 50, lost: 0 };
const round = (number) => Number(number.toFixed(1));

/** The player, noting the processor time of each reply. */
export const timed = (player, replies) => (game) => {
  const start = process.cpuUsage();
  const move = player(game);
  const { user, system } = process.cpuUsage(start);
  replies.push({ ms: (user + system) / 1000, forced: [1, 2].some((seat) => winningCells(game, seat).length > 0) });
  return move;
};

export function timesOf(replies) {
  const all = replies.map(({ ms }) => ms);
  const forced = replies.filter(({ forced }) => forced).map(({ ms }) => ms);
  return { 'mean ms': round(mean(all)), 'p99 ms': round(percentile(all, 0.99)), 'forced ms': round(mean(forced) || 0) };
}

/** The results of today's bot. A game in which the opponent stops replying has none. */
export function playPair(level, board, { number, moves }, opponent) {
  const replies = [];
  const results = [1, 2].flatMap((seat) => {
    try {
      return resultFor(board, timed(bot(level, number), replies), seat, opponent, moves);
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      console.error(error.message);
      return [];
    }
  });
  return { results, replies };
}

/**
 * `pairs` has the results of each pair. The margin is half of the 95% confidence interval. It comes from how the pairs
 * differ, because the two games of one opening are not independent.
 */
export function scoreOf(pairs) {
  const results = pairs.flat();
  const score = mean(results.map((result) => POINTS[result]));
  const leads = pairs.map((pair) => sum(pair.map((result) => POINTS[result] - score)));
  const variance = (sum(leads.map((lead) => lead ** 2)) * pairs.length) / (pairs.length - 1);
  const counts = Object.keys(POINTS).map((name) => [name, results.filter((result) => result === name).length]);
  const margin = (1.96 * Math.sqrt(variance)) / results.length;
  return { ...Object.fromEntries(counts), 'score %': round(score), '±': round(margin) };
}

export const rowOf = (pairs) => ({
  ...scoreOf(pairs.map(({ results }) => results)),
  ...timesOf(pairs.flatMap(({ replies }) => replies)),
});
