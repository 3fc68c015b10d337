// A large board in about two writes a move: the head, and the tile of the move before.
//
// A tile has the marks of 16×16 cells, with their owners. Counters lie in bands of 400 lines. A band is rewritten only
// once in 512 moves, so a line's counter is its band's value plus the logged moves after the band's `through`.
import * as v from 'valibot';
import { type Area, playerOf } from '../../../core/rules/board.ts';
import { countAlong, diagonals, rowAndColumn } from '../../../core/rules/counters.ts';
import type { GameState } from '../../../core/rules/game.ts';
import { marksOf } from '../../../core/rules/lookup.ts';
import { type MarkAt, reachOf } from '../../../core/rules/win.ts';
import { Bytes, COUNTER_BYTES, Count, checked, counterAt, damaged, packCounters } from '../formats/packing.ts';
import { type Head, type Layout, logOffset, type PageStore, pageKey } from '../head.ts';
import { type Item, type Key, ttlOf } from '../table.ts';
import { fileLog, readMoves, unfiledMoves } from './log.ts';
import { membersOf, placeInTile, TILE_SIZE, tileKey } from './tiles.ts';

/** At two bytes each, they stay within one write unit. */
const BAND_LINES = 400;
const BAND_PERIOD = 512;

/** The largest board has 50 bands, so this spreads their turns over the whole period. */
const BAND_SPACING = 10;
const FIRST_BAND_AT = 2;

const Band = v.object({ through: Count, counters: Bytes });

export const banded: Layout = {
  name: 'banded',
  isWhole: false,
  logLength: unfiledMoves,
  linesInHead: (size) => diagonals(size),

  async lookAround(pageStore, head, cell) {
    const { game } = head;
    const tiles = tilesOver(game, reachOf(game.options, cell));
    const lines = countersDecide(game) ? rowAndColumn(game.options.size, cell) : [];
    const bands = [...new Set(lines.map(bandOf))];
    const items = await pageStore.table.getEach([...bands.map((band) => bandKey(game, band)), ...tiles]);

    const markAt = marksFrom(head, items.slice(bands.length));
    const wanted = lines.map((line) => ({ line, band: items[bands.indexOf(bandOf(line))] }));
    const counters = await countUpTo(
      pageStore,
      head,
      wanted.map(({ line, band }) => filedIn(game, band, [line])),
    );
    return { isTaken: markAt(cell) !== 0, counters: new Map([...counters, ...head.counters]), markAt };
  },

  marksIn: async ({ table }, head, area) => marksFrom(head, await table.getEach(tilesOver(head.game, area))),

  async catchUp(pageStore, head) {
    const { game, log } = head;
    const cell = log.at(-1);
    if (!cell) return;
    const member = 2 * placeInTile(cell) + playerOf(game.moveCount) - 1;
    await Promise.all([
      pageStore.table.addMember(tileKey(game, cell), member, { ttl: ttlOf(game.expiresAt) }),
      fileLog(pageStore, head),
      rewriteDueBand(pageStore, head),
    ]);
  },
};

function tilesOver(game: GameState, { from, to }: Area): Key[] {
  const keys: Key[] = [];
  for (let row = from.row - (from.row % TILE_SIZE); row <= to.row; row += TILE_SIZE) {
    for (let col = from.col - (from.col % TILE_SIZE); col <= to.col; col += TILE_SIZE)
      keys.push(tileKey(game, { row, col }));
  }
  return keys;
}

/** Tiles may lack the last move, so the head's own log is asked first. */
function marksFrom(head: Head, tiles: readonly (Item | undefined)[]): MarkAt {
  const inLog = marksOf(head.log, logOffset(head));
  const members = new Map(tiles.map((tile) => [tile?.sk, membersOf(tile)]));
  return (cell) => {
    const inTile = members.get(tileKey(head.game, cell).sk) ?? [];
    const place = 2 * placeInTile(cell);
    return inLog(cell) || (inTile.includes(place) ? 1 : inTile.includes(place + 1) ? 2 : 0);
  };
}

const countersDecide = ({ options }: GameState): boolean => options.inARow === options.size;

const bandOf = (line: number): number => Math.floor(line / BAND_LINES);

const bandKey = (game: GameState, band: number): Key => pageKey(game, `band#${band}`);

/** The rows and columns of a band. There are none past the last band. */
function linesOf({ options }: GameState, band: number): number[] {
  const first = band * BAND_LINES;
  return Array.from({ length: Math.min(BAND_LINES, 2 * options.size - first) }, (_, index) => first + index);
}

/** Some counters as they were after the move `through`. */
interface Filed {
  readonly through: number;
  readonly counters: readonly (readonly [line: number, value: number])[];
}

/**
 * A band that is not stored counts as all zeros, before move 1. So losing one costs more reads, but never a wrong
 * counter.
 */
function filedIn(game: GameState, item: Item | undefined, lines: readonly number[]): Filed {
  if (!item) return { through: 0, counters: lines.map((line) => [line, 0]) };
  const { size } = game.options;
  const { through, counters } = checked(Band, item, 'band');
  const first = bandOf(lines[0] ?? 0) * BAND_LINES;
  if (counters.length !== COUNTER_BYTES * Math.min(BAND_LINES, 2 * size - first)) throw damaged('band', 'counters');
  return { through, counters: lines.map((line) => [line, counterAt(counters, line - first)]) };
}

/** Brings filed counters up to the head, with one read of the log for all of them. */
async function countUpTo(pageStore: PageStore, head: Head, filed: readonly Filed[]): Promise<[number, number][]> {
  const { options, moveCount } = head.game;
  const oldest = Math.min(moveCount, ...filed.map(({ through }) => through));
  const moves = await readMoves(pageStore, head, oldest, moveCount);
  return filed.flatMap(({ through, counters }) => {
    const since = moves.slice(through - oldest);
    return counters.map(([line, value]): [number, number] => [
      line,
      value + countAlong(options.size, line, since, through),
    ]);
  });
}

async function rewriteDueBand(pageStore: PageStore, head: Head): Promise<void> {
  const { game } = head;
  const through = game.moveCount;
  const band = ((through % BAND_PERIOD) - FIRST_BAND_AT) / BAND_SPACING;
  const lines = countersDecide(game) && Number.isInteger(band) ? linesOf(game, band) : [];
  if (lines.length === 0) return;

  const filed = filedIn(game, await pageStore.table.get(bandKey(game, band)), lines);
  if (filed.through >= through) return;
  const counters = packCounters((await countUpTo(pageStore, head, [filed])).map(([, value]) => value));
  // A late copy from a slow request must not turn the band back: moves would then have to read more than 512 others.
  const fromAnEarlierMove = { is: 'absent_or_below', attribute: 'through', value: through } as const;
  await pageStore.table.put(
    { ...bandKey(game, band), through, counters, ttl: ttlOf(game.expiresAt) },
    fromAnEarlierMove,
  );
}
