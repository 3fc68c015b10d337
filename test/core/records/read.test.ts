import { describe, expect, test } from 'vitest';
import { cellName } from '../../../core/records/cells.ts';
import { RecordError, readRecords } from '../../../core/records/index.ts';
import { writeRecord } from '../../../core/records/sgf.ts';
import { allCells } from '../../support/oracle.ts';
import { seeded } from '../../support/random.ts';

const GOMOKU = { size: 15, inARow: 5, exact: false, recorded: null };
const MOVES = [
  [7, 7],
  [6, 8],
  [5, 10],
];
const NOBODY = [null, null];
const SAMPLES = {
  sgf: ['(;GM[1]SZ[15]PB[Red]PW[Blue]C[a \\] b]\n;B[hh]\n;W[ig]\n(;B[kf];)\n(;B[aa];W[bb]))\n', ['Red', 'Blue']],
  psq: ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n11,6,3\nRed\nBlue\n-1\n2,Freestyle15_1\n', ['Red', 'Blue']],
  'psq with no times': ['Piskvorky 15x15, 11:11, 0\n8,8\n9,7\n11,6\n', NOBODY],
  tagged: ['[Event "?"]\n[Black "Red"]\n[White "Blue"]\n[Result "*"]\n\n1. h8 i9 2. white k10 *\n', ['Red', 'Blue']],
  pasted: ['Input: n = 15, inARow = 5,\nmoves = [(7, 7, 1), (6, 8, 2),\n(5, 10, 1)]\n', NOBODY],
  text: ['1. h8 i9\n2. k10\n', NOBODY],
  json: ['{\n"size": 15, "inARow": 5,\n"moves": [[7, 7], [6, 8, 2], {"row": 5, "col": 10}]\n}\n', NOBODY],
};
const MESSES = {
  'as it is': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with a byte-order mark': (text) => `\uFEFF${text}`,
  'with blank lines': (text) => `\n${text.replaceAll('\n', '\n \n')}`,
  'with stray spaces': (text) => `\u00a0 ${text.replaceAll('\n', ' \t\n ').replaceAll(',', ' , ')}`,
  'in a code block': (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'with no last line end': (text) => text.trimEnd(),
};

describe.each(Object.entries(SAMPLES))('%s', (_, [text, names]) => {
  test.each(Object.entries(MESSES))('reads %s', (_, mess) => {
    expect(readRecords(mess(text))).toEqual([{ ...GOMOKU, moves: MOVES, names }]);
  });

  test('damaged at random, gives whole numbers or a RecordError', () => {
    const random = seeded(text.length);
    const pieces = [...'()[];:,.\\"{}-019aBWhz \n\0\uFFFD', 'SZ[', 'null', '1e99', ''];
    let refused = 0;
    for (let round = 0; round < 3000; round++) {
      const damaged = [...text];
      for (let edits = 1 + random.below(4); edits > 0; edits--)
        damaged.splice(random.below(damaged.length), random.below(3), random.pick(pieces));
      try {
        expect(
          readRecords(damaged.join(''))
            .flatMap(({ moves }) => moves.flat())
            .every(Number.isInteger),
        ).toBe(true);
      } catch (error) {
        expect(error, damaged.join('')).toBeInstanceOf(RecordError);
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(500);
    expect(refused).toBeLessThan(3000);
  });
});

test.each([
  'h8 i9 k10',
  'H8, I9, K10',
  '1.h8 2.i9 3.k10',
  'h8i9k10',
  'h8\ni9\nk10',
  'h8i9\nk10',
  '1) h8; 2) i9; 3) k10.',
  '1. h8 i9 2. -- black 3. k10',
  '[Date "2020.01.02"] [Black "?"] [White ""] 1. h8 i9 2. k10',
  '[Event “a [b] c”]\nh8i9k10 *',
  'Piskvorky 15x15\n8,8,0\n9,7,0\n11,6\n',
  '(;B[hh]W[ig]B[kf])',
  '(;Black[hh] ; White [ig];B[ kf ])',
])('%j is one game', (text) => expect(readRecords(text)).toEqual([{ ...GOMOKU, moves: MOVES, names: NOBODY }]));

test.each([
  'h8i9\na1b2',
  'h8i9\na1b2 0-1',
  'h8 i9 1-0\na1 b2',
  '[Black "a"]\nh8 i9\n[Black "b"]\na1\nb2',
  '(;B[hh];W[ig])\n(;B[ao](;W[bn])(;W[aa]))',
  'Example 1:\nInput: moves = [[7,7],[6,8]]\nOutput: "Pending"\nExample 2:\nInput: moves = [[14,0],[13,1]]',
])('%j is two games', (text) => {
  expect(readRecords(text).map(({ moves }) => moves)).toEqual([
    MOVES.slice(0, 2),
    [
      [14, 0],
      [13, 1],
    ],
  ]);
});

test.each([
  ['(;SZ[9]RU[Standard])', { size: 20, inARow: 4, exact: false }, { size: 9, inARow: 5, exact: true }],
  ['(;RU[freestyle])', { exact: true }, GOMOKU],
  ['(;RU[Swap2])', { size: 19, exact: true }, { size: 19, inARow: 5, exact: true }],
  ['(;RU[Renju])', { inARow: 5 }, GOMOKU],
  ['(;SZ[3])', {}, { size: 3, inARow: 3 }],
  [
    'Piskvorky 20x20, 7:7, 0\n1,1,0\n1,1,0\n-1',
    { size: 15, exact: true },
    {
      size: 20,
      exact: true,
      moves: [
        [0, 0],
        [0, 0],
      ],
      names: NOBODY,
    },
  ],
  ['a20', { size: 20 }, { size: 20, moves: [[0, 0]] }],
  [
    '[[0, 0], [9, 9]]',
    {},
    {
      size: 3,
      inARow: 3,
      moves: [
        [0, 0],
        [9, 9],
      ],
    },
  ],
  ['[]', { size: 7 }, { size: 7, inARow: 7 }],
])('the options supply only what %j leaves out', (text, options, expected) => {
  expect(readRecords(text, options)).toMatchObject([expected]);
});

test.each([
  [' \n', /empty/],
  ['h\x008\0', /^This is not a record that can be read. The formats that are read are SGF, psq, JSON/],
  ['\uFFFDPNG\r\n\x1a\n\0\0\0\rIHDR', /^This is not a record that can be read. The formats that are read/],
  ['\uFFFDRenLib\uFFFD\x03\x04', /The formats that are read/],
  ['(p\uFFFDa', /The formats that are read/],
  ['[p\uFFFDa', /The formats that are read/],
  ['{\\rtf1 h8 i9}', /The formats that are read/],
  ['<?xml version="1.0"?>\n<database>', /The formats that are read/],
  ['h8 1-0 i9', /^Line 1: "i9" follows the result/],
  ['[Result "0-1"]\nh8 1-0', /^Line 2: the result "1-0" is not the one in/],
  ['[Black "Red"]\n[White "Bl', /^Line 2: "\[White" is not a move/],
  ['[Black "Red"]', /no move/],
  ['1-0', /no move/],
  ['n = 3', /"moves" must be a list/],
  ['n = 3, k = 2, moves = []', /"k" is not known/],
  ['moves = []\nmoves = []', /"moves" is given twice/],
  ['moves = [(0, 0), (1', /^In input 1: the value of "moves" can't be read/],
  ['moves = [(0, 0, 2)]', /player 1 moves first/],
  ['Example 1:', /no input/],
  ['()', /game is empty/],
  ['h8\nq3', /^Line 2: "q3" is off a 15×15 board.*size/],
  ['h8 pass', /^Line 1: "pass" is not a move/],
  ['h8 7 7', /"7" is not a move/],
  ['1. 2.', /no move/],
  ['h8 \x1b[2J', /"\?\[2J"/],
  ['(;B[hh]\n;W[ig]', /^Line 1, column 1: .*"\)" is missing/],
  ['(;B[hh];W[ig)', /"]" is missing/],
  ['(;B[hh]));W[ig]', /not SGF/],
  ['(;B[hh];W;B[aa])', /no value/],
  ['(;B[hh];[ig])', /no property/],
  ['(;B[hh]\n;B[ig])', /^Line 2, column 2: move 2 is the second in a row/],
  ['(;W[hh])', /white moves first/],
  ['(;B[])', /pass/],
  ['(;B[tt])', /pass/],
  ['(;B[hh][ig])', /not two letters/],
  ['(;AB[hh];B[ig])', /sets up stones/],
  ['(;SZ[15:19])', /square/],
  ['(;SZ[1])', /"size" must be/],
  ['(;RU[Renju])', /another game.*"inARow"/],
  ['(;B[hh]C[\uFFFD\\];W[ig];B[aa])', /not UTF-8/],
  ['Piskvorky 15x20, 7:7, 0', /not square/],
  ['Piskvorky 15x15\n8,8,0\n9,7', /^Line 3: "9,7" is not a move.*cut short/],
  ['Piskvorky 15x15\n8,8\n9,x', /^Line 3: "9,x" is not a move/],
  ['Piskvorky 15x15\n8 8\n9 7', /^Line 2: "8 8" is not a move/],
  ['Piskvorky 15x15\n8,8,0\n9,x,0', /^Line 3: .* is not a move/],
  ['Piskvorky 15x15\n8,8,0\nRed\n9,7,0', /^Line 4: a move follows "Red"/],
  ['Piskvorky 15x15\n8,8,0\nPiskvorky 15x15', /second game/],
  ['[[0, 0, 2]]', /player 1 moves first/],
  ['[[0, "1"]]', /move 1: .*whole numbers/],
  ['{"moves": [], "sise": 4}', /"sise"/],
  ['[[0, 0],', /JSON/],
])('%j is refused', (text, message) => {
  expect(() => readRecords(text)).toThrow(message);
  expect(() => readRecords(text)).toThrow(RecordError);
});

test.each([
  ['', '('],
  ['', '(;'],
  ['', '['],
  ['(;C[', 'x'],
  ['(;C[', '\\]'],
  ['(;C', '[]'],
  ['', '{"moves":'],
  ['', 'rubbish '],
  ['', 'a1'],
  ['(', ';B[aa];W[aa]'],
  ['[a "', 'x'],
  ['', 'n = 3 '],
  ['moves = ', ' ,'],
  ['Example', ' '],
  ['n = 3', ' let'],
  ['', '7'],
  ['', '1 '],
  ['h', '1'],
  ['Piskvorky 15x15\n1,', ' 1'],
  ['Piskvorky', ' '],
])('4 MiB that starts with %j and repeats %j is refused', (start, piece) => {
  const text = start + piece.repeat(Math.floor((4 * 2 ** 20 - start.length) / piece.length));
  expect(() => readRecords(text)).toThrow(RecordError);
});

test('the limit is counted in bytes, and a comment may be long', () => {
  const commented = (text) => `(;B[hh]C[${text}])`;
  expect(readRecords(commented('x'.repeat(2 ** 20)))).toHaveLength(1);
  expect(() => readRecords(commented('é'.repeat(2 * 2 ** 20)))).toThrow(/4 MiB/);
});

test('what is written as SGF reads back the same', () => {
  const random = seeded(1);
  for (let size = 2; size <= 52; size++) {
    const board = { size, inARow: size < 4 || size % 3 === 0 ? size : 3 + (size % 2), exact: size % 4 === 0 };
    const moves = random.shuffle(allCells(size)).slice(0, 600);
    const names = [random.pick(['a]b\\', ');B[aa]', '名前', 'x:y', '\uFFFD', '\uFFFD]', ' a ']), null];
    const game = { ...board, label: 'RU[Renju]', turnSeconds: 5, clock: null, createdAt: 0, winner: 0, endedBy: null };
    const text = writeRecord({
      ...game,
      moves: moves.map(([row, col]) => ({ row, col })),
      names: { 1: names[0], 2: null },
    });
    expect(readRecords(text)).toEqual([{ ...board, moves, names, recorded: null }]);
  }
});

test.each([
  'moves = [[0,0],[0,2]]',
  'Input: moves = [[0,0],[0,2]]',
  'Input:\n[[0,0],[0,2]]',
  'n = 3, moves = [(0, 0, 1), (0, 2, 2)]',
  'N=3\nmoves=[\n  (0, 0, 1),\n  (0, 2, 2),\n]',
  'moves = [(0, 0), (0, 2)], n = 3',
  '[(0, 0), (0, 2)]',
  'const moves = [[0,\u00a00], [0, 2]];',
  'Example 1:\n\nInput: moves = [[0,0],[0,2]]\nOutput: "Pending"\nExplanation: n = 4 would do too.',
])('%j means what the JSON does', (text) => expect(readRecords(text)).toEqual(readRecords('[[0,0],[0,2]]')));

test('in a long list, late records share their cells, and are still right', () => {
  const records = readRecords(`${'a1b2\n'.repeat(50_001)}b2a1`);
  const [first] = records;
  const [late, last] = records.slice(-2);
  expect([late, last]).toEqual([first, { ...first, moves: first.moves.toReversed() }]);
  expect(last.moves[0]).toBe(late.moves[1]);
  expect(Object.isFrozen(first.moves[0])).toBe(false);
});

test.each([
  [15, 7, 7, 'h8'],
  [3, 0, 0, 'a3'],
  [26, 25, 25, 'z1'],
  [27, 0, 11, 'row 1, column 12'],
])('on a board of %i, cell %i,%i is %s', (size, row, col, name) => expect(cellName(size, { row, col })).toBe(name));
