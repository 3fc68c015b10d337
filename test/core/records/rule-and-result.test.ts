import { expect, test } from 'vitest';
import { judge } from '../../../core/index.ts';
import { readRecords } from '../../../core/records/index.ts';
import { writeRecord } from '../../../core/records/sgf.ts';

/** Black's last move joins three and two into six. As `[column, row]`, from 1. */
const SIX = [1, 2, 3, 5, 6, 4].flatMap((x, turn) => [[x, 1], ...(turn < 5 ? [[2 * x, 9]] : [])]);
const letter = (number) => String.fromCharCode(96 + number);
const WRITERS = {
  sgf: (rule) => `(;RU[${rule}]${SIX.map(([x, y], at) => `;${'BW'[at % 2]}[${letter(x)}${letter(y)}]`).join('')})`,
  psq: (rule) =>
    `Piskvorky 15x15, 11:11, 0\n${SIX.map(([x, y]) => `${x},${y},0\n`).join('')}a.zip\nb.zip\n-1\n1,${rule}`,
  text: (rule) => `[Rule "${rule}"]\n${SIX.map(([x, y]) => `${letter(x)}${y}`).join(' ')}`,
};

function verdictOf(text, options) {
  // All but the moves and the names can stand for the options.
  const [{ moves, names, ...board }] = readRecords(text, options);
  return judge(moves, board).verdict;
}

test.each([
  ['sgf', '0', 'A'],
  ['sgf', '1', 'Pending'],
  ['sgf', ' 3 ', 'Pending'],
  ['sgf', 'Gomoku (standard)', 'Pending'],
  ['sgf', 'Exactly five', 'Pending'],
  ['sgf', 'free-style', 'A'],
  ['psq', 'Standard1', 'Pending'],
  ['psq', 'STANDARD', 'Pending'],
  ['psq', 'Freestyle15_1', 'A'],
  ['text', 'Standard', 'Pending'],
])('in %s under the rule %j, six in a row gives %s, whatever the options say', (format, rule, verdict) => {
  for (const exact of [true, false]) expect(verdictOf(WRITERS[format](rule), { exact })).toBe(verdict);
});

test('a group that names no rule leaves it to the options, and a name is not a group', () => {
  const text = WRITERS.psq('Fastgame').replace('a.zip', 'Standard').replace('b.zip', 'renju.exe');
  expect([verdictOf(text), verdictOf(text, { exact: true })]).toEqual(['A', 'Pending']);
});

test.each([
  ['sgf', '4', 'renju'],
  ['sgf', '5', 'renju'],
  ['sgf', '8', 'caro'],
  ['sgf', '9', 'caro'],
  ['sgf', 'Caro', 'caro'],
  ['sgf', 'Standard Renju', 'renju'],
  ['sgf', '16', 'the rule "16"'],
  ['psq', 'Renju', 'renju'],
  ['psq', 'Caro2', 'caro'],
  ['text', 'renju', 'renju'],
])('%s under the rule %j is refused as %s, unless the run is given', (format, rule, game) => {
  expect(() => readRecords(WRITERS[format](rule))).toThrow(new RegExp(`^Line .*: ${game} is another game.*"inARow"`));
  expect(verdictOf(WRITERS[format](rule), { inARow: 5 })).toBe('A');
});

const result = (winner, endedBy = null) => ({ winner, endedBy });

test.each([
  ['(;RE[B+R])', result(1, 'resignation')],
  ['(;RE[W+Resign])', result(2, 'resignation')],
  ['(;RE[b+t])', result(1, 'timeout')],
  ['(;RE[ W+Time ])', result(2, 'timeout')],
  ['(;RE[B+])', result(1)],
  ['(;RE[W+1])', result(2)],
  ['(;RE[W+Forfeit])', result(2)],
  ['(;RE[0])', result(0)],
  ['(;RE[Draw])', result(0)],
  ['(;RE[Void])', null],
  ['(;RE[?])', null],
  ['h8 1-0', result(1)],
  ['1. h8 i9\n0–1\n', result(2)],
  ['h8 i9 1/2-1/2', result(0)],
  ['h8i9 ½-½', result(0)],
  ['h8 *', null],
  ['[Result "0-1"]\nh8 *', result(2)],
  ['[Black "a"]\n[White "b"]\n\n1-0', result(1)],
  ['Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Freestyle', null],
])('%j records %j', (text, recorded) => expect(readRecords(text).map((record) => record.recorded)).toEqual([recorded]));

test.each([
  [1, 'resignation', result(1, 'resignation')],
  [2, 'timeout', result(2, 'timeout')],
  [2, 'line', result(2)],
  [0, 'agreement', result(0)],
  [0, 'cancelled', null],
])('a game of our own that %i won by %s reads back so', (winner, endedBy, recorded) => {
  const board = { size: 3, inARow: 3, exact: false, moves: [], names: { 1: null, 2: null } };
  const text = writeRecord({ ...board, label: null, turnSeconds: null, clock: null, createdAt: 0, winner, endedBy });
  expect(readRecords(text)[0].recorded).toEqual(recorded);
});

test('tags give the size and the names', () => {
  const [{ size, moves, names }] = readRecords('[White "b \\"c\\""]\n[black "a"]\n[BoardSize "19"]\ns19', { size: 9 });
  expect([size, moves, names]).toEqual([19, [[0, 18]], ['a', 'b "c"']]);
});
