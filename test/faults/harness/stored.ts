// Reads stored items without the product's decoders, and works out from a model game's log what they have to hold.
import { moverOf } from './model-game.ts';

const PAGE_MOVES = 64;
const TILE_SIZE = 16;
const BAND_LINES = 400;

function cellsIn(size, { B } = { B: [] }) {
  const bytes = Buffer.from(B);
  const width = size <= 16 ? 1 : size <= 256 ? 2 : 4;
  return Array.from({ length: bytes.length / width }, (_, index) => {
    const cell = bytes.readUIntLE(index * width, width);
    return [Math.floor(cell / size), cell % size];
  });
}

const countersIn = ({ counters }) => [...new Int16Array(Uint8Array.from(counters.B).buffer)];

const isOn = (size, line, [row, col]) =>
  [row, size + col, row === col && 2 * size, row + col === size - 1 && 2 * size + 1].includes(line);

const recount = (size, line, log) =>
  log.reduce((sum, cell, index) => sum + (isOn(size, line, cell) ? 3 - 2 * moverOf(index + 1) : 0), 0);

export function readHead(item) {
  const text = (name) => item[name]?.S ?? null;
  const number = (name) => (item[name] ? Number(item[name].N) : null);
  const each = (read, names) => Object.fromEntries(names.map((name) => [name, read(name)]));
  return {
    id: text('pk').replace('game#', ''),
    ...each(text, ['layout', 'nonce', 'invite', 'endedBy', 'rematch']),
    ...each(number, ['version', 'moveCount', 'deadline', 'turnStartedAt', 'creditedUntil', 'createdAt', 'expiresAt']),
    excused: number('excused') === 1,
    options: {
      ...each(text, ['opponent', 'level']),
      ...each(number, ['size', 'inARow', 'player', 'turnSeconds', 'waitSeconds']),
      clock: item.clockSeconds ? { seconds: number('clockSeconds'), increment: number('increment') } : null,
      exact: number('exact') === 1,
      opening: number('opening') ?? 0,
    },
    line: cellsIn(number('size'), item.line),
    seats: { 1: text('seat1'), 2: text('seat2') },
    users: { 1: text('user1'), 2: text('user2') },
    remainingMs: item.remaining1 ? [number('remaining1'), number('remaining2')] : null,
    drawOffer: number('drawOffer') ?? 0,
    awaited: number('awaited') ?? 0,
    winner: number('winner') ?? 0,
    tail: cellsIn(number('size'), item.log),
    counters: countersIn(item),
  };
}

/** What `readHead` has to find for a game of the model. */
export function headFor({ log, origin, callers, line, ...game }) {
  const { layout, options } = game;
  const { size } = options;
  const last = log.at(-1);
  const lines = {
    single: Array.from({ length: 2 * size + 2 }, (_, line) => line),
    paged: [2 * size, 2 * size + 1, ...(last ? [last[0], size + last[1]] : [])],
    banded: [2 * size, 2 * size + 1],
  }[layout];
  return {
    ...game,
    moveCount: log.length,
    line: layout === 'banded' && line ? [line.from, line.to].map(({ row, col }) => [row, col]) : [],
    tail: layout === 'single' ? log : log.slice(Math.floor((log.length - 1) / PAGE_MOVES) * PAGE_MOVES),
    counters: lines.map((line) => recount(size, line, log)),
  };
}

/** What a game's pages hold once its first `count` moves have been copied, by sort key. */
function pagesAfter({ layout, options: { size, inARow }, log }, count) {
  const pages = new Map();
  for (const [index, [row, col]] of log.slice(0, count).entries()) {
    const move = index + 1;
    for (const line of layout === 'paged' ? [row, size + col] : []) {
      const counter = (pages.get(`counter#${line}`)?.counter ?? 0) + 3 - 2 * moverOf(move);
      pages.set(`counter#${line}`, { counter, move });
    }
    const tile = `tile#${Math.floor(row / TILE_SIZE)}#${Math.floor(col / TILE_SIZE)}`;
    const place = (row % TILE_SIZE) * TILE_SIZE + (col % TILE_SIZE);
    pages.set(tile, [...(pages.get(tile) ?? []), layout === 'paged' ? place : 2 * place + moverOf(move) - 1].sort());
    const band = ((move % 512) - 2) / 10;
    if (layout === 'banded' && inARow === size && Number.isInteger(band) && band * BAND_LINES < 2 * size) {
      const lines = Array.from({ length: 2 * size }, (_, line) => line).splice(band * BAND_LINES, BAND_LINES);
      const played = log.slice(0, move);
      pages.set(`band#${band}`, { through: move, counters: lines.map((line) => recount(size, line, played)) });
    }
    if (move % PAGE_MOVES === 0) {
      pages.set(`log#${String(move / PAGE_MOVES - 1).padStart(7, '0')}`, log.slice(move - PAGE_MOVES, move));
    }
  }
  return pages;
}

function readPage(size, item) {
  if (item?.through) return { through: Number(item.through.N), counters: countersIn(item) };
  if (item?.counter) return { counter: Number(item.counter.N), move: Number(item.move.N) };
  return item?.members ? item.members.NS.map(Number).sort() : item && cellsIn(size, item.log);
}

/** Every page must be what the log gives, with or without its last move. Says which one isn't. */
export function wrongPage(table, game) {
  if (game.layout === 'single') return undefined;
  const prefix = `pages#${game.id}#${game.nonce} `;
  const allowed = [pagesAfter(game, game.log.length), pagesAfter(game, Math.max(game.log.length - 1, 0))];
  const stored = [...table.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  for (const name of new Set([...stored, ...allowed[0].keys()])) {
    const found = JSON.stringify(readPage(game.options.size, table.get(prefix + name)));
    const expected = allowed.map((pages) => JSON.stringify(pages.get(name)));
    if (!expected.includes(found)) return `The page ${name} holds ${found}, but the log gives ${expected[0]}.`;
  }
  return undefined;
}
