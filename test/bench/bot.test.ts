import { expect, test } from 'vitest';
import { scoreOf } from '../../bench/bot/match.ts';
import { freshOpenings, keyOf } from '../../bench/bot/openings.ts';
import { trainingOpenings } from '../../scripts/train/train.ts';

const BOARD = { size: 15 };
const times = (count, pair) => new Array(count).fill(pair);

test('the margin comes from how the pairs differ', () => {
  // The pairs' scores have a standard deviation of 49.24, and 1.96 × 49.24 ÷ √100 is 9.65.
  const decisive = [...times(60, ['won', 'won']), ...times(40, ['lost', 'lost'])];
  expect(scoreOf(decisive)).toEqual({ won: 120, drawn: 0, lost: 80, 'score %': 60, '±': 9.7 });
  const even = [...times(60, ['won', 'lost']), ...times(40, ['drawn', 'drawn'])];
  expect(scoreOf(even)).toEqual({ won: 60, drawn: 80, lost: 60, 'score %': 50, '±': 0 });
});

test('an opening is the same when it is turned, mirrored or reordered, but not with the players swapped', () => {
  const key = (text) => keyOf(BOARD, JSON.parse(text));
  const opening = key('[[0,1],[2,5],[3,3]]');
  expect(key('[[1,14],[5,12],[3,11]]')).toBe(opening);
  expect(key('[[14,1],[12,5],[11,3]]')).toBe(opening);
  expect(key('[[3,3],[2,5],[0,1]]')).toBe(opening);
  expect(key('[[2,5],[0,1],[3,3]]')).not.toBe(opening);
});

test('fresh openings repeat neither each other nor one that was used', () => {
  const keys = (used) => freshOpenings(BOARD, 500, used).map(({ moves }) => keyOf(BOARD, moves));
  const first = keys([]);
  expect(new Set([...first, ...keys(first)]).size).toBe(1000);
});

test('no opening of the match is one that the bot was trained on', () => {
  const pairs = ({ cells }) => cells.map(({ row, col }) => [row, col]);
  const trained = new Set(trainingOpenings().map((opening) => keyOf(opening.board, pairs(opening))));
  expect(freshOpenings(BOARD, 500).filter(({ moves }) => trained.has(keyOf(BOARD, moves)))).toEqual([]);
});
