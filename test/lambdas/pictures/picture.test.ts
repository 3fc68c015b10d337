import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { Canvas } from '../../../lambdas/pictures/canvas.ts';
import { drawPicture } from '../../../lambdas/pictures/picture.ts';
import { seeded } from '../../support/random.ts';
import { COLOURS, look, marksIn, range } from './pixels.ts';

const cell = (row, col) => ({ row, col });
const gridOf = (side, read) => range(side).map((row) => range(side).map((col) => read(row, col)));
const whole = (size) => ({ size, frame: { top: 0, left: 0, side: size } });
const part = (top, left) => ({ size: 10_000, frame: { top, left, side: 19 } });
const draw = (scene) => drawPicture({ markAt: () => 0, lastMove: null, line: null, ...scene });
const see = (scene) => look(draw(scene), scene.frame.side);

/** The cells whose ground isn't plain, as [row, col, colour]. */
const coloured = ({ grounds }) =>
  grounds.flatMap((colours, row) =>
    colours.flatMap((colour, col) => (colour === COLOURS.card ? [] : [[row, col, colour]])),
  );

test("the colours that these tests expect are the page's", () => {
  const css = readFileSync(new URL('../../../web/base.css', import.meta.url), 'utf8');
  const light = (name) => Number.parseInt(css.match(`--${name}: #(\\w+)`)[1], 16);
  expect(COLOURS).toEqual({
    paper: light('paper'),
    card: light('card'),
    outline: light('outline'),
    1: light('x'),
    2: light('o'),
  });
});

test.each([whole(2), whole(6), whole(32), part(9981, 4321)])(
  'each cell of a board of $size shows its mark, in a small file',
  ({ size, frame }) => {
    const random = seeded(size);
    const marks = gridOf(frame.side, (row, col) => (row === 0 && col < 2 ? col + 1 : random.below(3)));
    const png = draw({ size, frame, markAt: ({ row, col }) => marks[row - frame.top][col - frame.left] });
    const picture = look(png, frame.side);
    expect(picture.marks).toEqual(marks);
    expect(coloured(picture)).toEqual([]);
    expect(Math.min(picture.width, picture.height)).toBeGreaterThanOrEqual(700);
    expect(Math.max(picture.width, picture.height)).toBeLessThanOrEqual(1100);
    expect(png.length).toBeLessThan(50_000);
  },
);

test("a mark's edge is blended into its ground", () => {
  const { at } = see({ ...whole(3), markAt: () => 2 });
  expect(new Set(range(300).map((step) => at(1.2, 1 + step / 1000))).size).toBeGreaterThan(2);
});

test("a picture with more colours than PNG's palette holds takes the nearest", () => {
  const canvas = new Canvas(257, 1, 0);
  for (const red of range(256)) canvas.fill([red, 0], 1, 1, red << 16);
  canvas.fill([256, 0], 1, 1, 0x640101);
  expect([...PNG.sync.read(Buffer.from(canvas.toPng())).data.subarray(-4)]).toEqual([0x64, 0, 0, 255]);
});

describe('the last move', () => {
  test.each([whole(3), part(500, 70)])('is the one tinted cell on a board of $size', ({ size, frame }) => {
    const picture = see({ size, frame, markAt: () => 2, lastMove: cell(frame.top, frame.left + 2) });
    // 14% of the nought's blue in the card's white.
    expect(coloured(picture)).toEqual([[0, 2, 0xdee7f2]]);
    expect(picture.marks).toEqual(gridOf(frame.side, () => 2));
  });

  test('stands out from the rest of a winning run', () => {
    const markAt = ({ row }) => (row === 7 ? 1 : 0);
    const { at } = see({ ...whole(15), markAt, lastMove: cell(7, 5), line: { from: cell(7, 0), to: cell(7, 14) } });
    const isRinged = (col) => range(12, 51).some((hundredths) => at(7 + hundredths / 100, col) === COLOURS[1]);
    expect(range(15).filter(isRinged)).toEqual([5]);
  });
});

describe('the winning run', () => {
  test.each([
    ['row', 2, [0, 0], [0, 1]],
    ['diagonal', 3, [0, 0], [1, 1], [2, 2]],
    ['column', 15, [3, 9], [4, 9], [5, 9], [6, 9]],
    ['anti-diagonal', 32, [1, 30], [2, 29], [3, 28]],
  ])('along the %s on a board of %i is filled and joined, and no other cell is', (_, size, ...run) => {
    const line = { from: cell(...run[0]), to: cell(...run.at(-1)) };
    const picture = see({ ...whole(size), markAt: () => 2, line, lastMove: line.to });
    expect(coloured(picture)).toEqual(run.map((place) => [...place, COLOURS[2]]));
    expect(picture.marks).toEqual(gridOf(size, () => 2));
    expect(picture.at((run[0][0] + run[1][0]) / 2, (run[0][1] + run[1][1]) / 2)).toBe(COLOURS[2]);
  });

  test('is followed out of the frame only where it goes on, and no cell outside is asked about', () => {
    const asked = [];
    const markAt = ({ row, col }) => {
      asked.push(row, col);
      return row === col ? 1 : 0;
    };
    const picture = see({ ...part(100, 100), markAt, line: { from: cell(100, 100), to: cell(9999, 9999) } });
    expect(coloured(picture)).toEqual(range(19).map((index) => [index, index, COLOURS[1]]));
    expect([picture.at(-0.75, -0.75), picture.at(18.75, 18.75)]).toEqual([COLOURS.paper, COLOURS[1]]);
    expect([Math.min(...asked), Math.max(...asked)]).toEqual([100, 118]);
  });

  test('is drawn whole when only one of its marks is known', () => {
    const markAt = ({ row, col }) => (row === 3 && col === 5 ? 2 : 0);
    const png = draw({ ...part(0, 0), markAt, line: { from: cell(3, 0), to: cell(3, 9999) } });
    expect(marksIn(png, 19)).toEqual(gridOf(19, (row) => (row === 3 ? 2 : 0)));
  });
});

test.each([
  [part(0, 9981), ['left', 'bottom']],
  [part(9981, 0), ['right', 'top']],
  [part(1, 9980), ['left', 'right', 'top', 'bottom']],
  [whole(19), []],
])('of %j, the sides %j have an arrow and the others a rule', (scene, open) => {
  const { pixel, width, height, left, right, top, bottom } = see(scene);
  const x = (left + right) / 2;
  const y = (top + bottom) / 2;
  const outwards = {
    left: range(left).map((out) => pixel(left - 1 - out, y)),
    right: range(width - right).map((out) => pixel(right + out, y)),
    top: range(top).map((out) => pixel(x, top - 1 - out)),
    bottom: range(height - bottom).map((out) => pixel(x, bottom + out)),
  };
  for (const [side, colours] of Object.entries(outwards)) {
    const shown = { rule: colours[0] === COLOURS.outline, arrow: colours.slice(10).includes(COLOURS.outline) };
    expect(shown, side).toEqual({ rule: !open.includes(side), arrow: open.includes(side) });
  }
});

describe('coordinates', () => {
  /** The stretches of `places` that are inked, taking gaps of up to `gap` as part of a stretch. */
  function stretches(places, isInked, gap) {
    const found = [];
    for (const place of places.filter(isInked)) {
      if (found.length > 0 && place - found.at(-1).at(-1) <= gap + 1) found.at(-1).push(place);
      else found.push([place]);
    }
    return found.map((inked) => range(inked.at(-1) - inked[0] + 1, inked[0]));
  }

  /** The numbers in a rectangle, each with its middle and, for every digit, its pixels as text. */
  function numbersIn({ pixel }, xs, ys) {
    // Dark enough to leave out ticks and arrows.
    const isInk = (x, y) => (pixel(x, y) & 0xff00) >> 8 < 0x80;
    return stretches(ys, (y) => xs.some((x) => isInk(x, y)), 0).flatMap((line) => {
      const isInked = (x) => line.some((y) => isInk(x, y));
      const shape = (digit) => {
        const rows = line.map((y) => digit.map((x) => (isInk(x, y) ? '#' : '.')).join(''));
        return rows.filter((row) => row.includes('#')).join('\n');
      };
      return stretches(xs, isInked, 12).map((number) => ({
        x: (number[0] + number.at(-1)) / 2,
        y: (line[0] + line.at(-1)) / 2,
        digits: stretches(number, isInked, 0).map(shape),
      }));
    });
  }

  const rowNumbers = (picture) =>
    numbersIn(picture, range(picture.left - 4), range(picture.bottom - picture.top, picture.top));
  const colNumbers = (picture) =>
    numbersIn(picture, range(picture.width), range(picture.top - 4)).sort((a, b) => a.x - b.x);

  /** How many pieces of the ground a shape encloses. */
  function holesIn(shape) {
    const rows = shape.split('\n').map((row) => [...`.${row}.`]);
    const ground = [rows[0].map(() => '.'), ...rows, rows[0].map(() => '.')];
    const flood = (y, x) => {
      if (ground[y]?.[x] !== '.') return false;
      ground[y][x] = '#';
      for (const step of [-1, 1]) {
        flood(y + step, x);
        flood(y, x + step);
      }
      return true;
    };
    return ground.flatMap((row, y) => row.filter((_, x) => flood(y, x))).length - 1;
  }

  const digits = rowNumbers(see(part(0, 0)))
    .slice(0, 10)
    .map((number) => number.digits[0]);

  test('count from 0, in ten different digits with the holes that 0 to 9 have', () => {
    expect(new Set(digits).size).toBe(10);
    expect(digits.map(holesIn)).toEqual([1, 0, 0, 0, 1, 0, 1, 0, 2, 1]);
  });

  test.each([whole(32), part(990, 9981), part(5678, 90)])(
    'of $frame can all be read, each in line with its cells',
    (scene) => {
      const { top, left, side } = scene.frame;
      const picture = see(scene);
      const text = (number) => number.digits.map((shape) => digits.indexOf(shape)).join('');
      const place = (at, from, to) => Math.floor(((at - from) / (to - from)) * side);
      expect(rowNumbers(picture).map((number) => [place(number.y, picture.top, picture.bottom), text(number)])).toEqual(
        range(side).map((index) => [index, String(top + index)]),
      );
      expect(colNumbers(picture).map((number) => [place(number.x, picture.left, picture.right), text(number)])).toEqual(
        range(side).map((index) => [index, String(left + index)]),
      );
    },
  );

  test("of the last move are in its player's colour", () => {
    const picture = see({ ...whole(9), markAt: () => 1, lastMove: cell(2, 6) });
    const isRed = ({ x, y }) => range(20, x - 10).some((across) => picture.pixel(across, y) === COLOURS[1]);
    expect([rowNumbers(picture).map(isRed), colNumbers(picture).map(isRed)]).toEqual(
      [2, 6].map((last) => range(9).map((index) => index === last)),
    );
  });
});
