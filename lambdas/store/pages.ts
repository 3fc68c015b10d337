// The pages of a large game: an index of its moves that lags the head by at most the last one. An absent page is zero.
import * as v from 'valibot';
import type { Cell } from '../rules/board.ts';
import { rowAndColumn } from '../rules/counters.ts';
import type { Finding } from '../rules/decision.ts';
import type { Game } from '../rules/game.ts';
import { Bytes, Digits, damaged, fromItem, Integer, toAttribute, toItem, ttlOf } from './attributes.ts';
import { LOG_PAGE_MOVES } from './head.ts';
import { packMoves, unpackMoves } from './packing.ts';
import { type Condition, type Item, type Key, keyOf, type Table } from './table.ts';

const TILE_SIZE = 16;

const CounterPage = v.object({ counter: Integer, move: Integer });
const TilePage = v.object({ members: v.object({ NS: v.array(Digits) }) });
const LogPage = v.object({ log: Bytes });

// The nonce keeps a game away from the pages of an expired one with the same id, which DynamoDB deletes late.
const pageKey = (game: Game, name: string): Key => keyOf(`pages#${game.id}#${game.nonce}`, name);
const counterKey = (game: Game, line: number): Key => pageKey(game, `counter#${line}`);
const tileKey = (game: Game, { row, col }: Cell): Key =>
  pageKey(game, `tile#${Math.floor(row / TILE_SIZE)}#${Math.floor(col / TILE_SIZE)}`);
const logKey = (game: Game, page: number): Key => pageKey(game, `log#${String(page).padStart(7, '0')}`);

const placeInTile = ({ row, col }: Cell): number => (row % TILE_SIZE) * TILE_SIZE + (col % TILE_SIZE);

/** A late copy from a slow request must not turn a counter back. */
const fromAnEarlierMove = (move: number): Condition => ({
  ConditionExpression: 'attribute_not_exists(pk) OR #move < :move',
  ExpressionAttributeNames: { '#move': 'move' },
  ExpressionAttributeValues: { ':move': toAttribute(move) },
});

/** Brings the pages up to a committed head. Anyone may repeat it at any time; it must finish before the next move commits. */
export async function copyLastMove(table: Table, game: Game): Promise<void> {
  const { options, moveCount: move, tail } = game;
  const cell = tail.at(-1);
  if (!cell) return;
  const ttl = ttlOf(game.expiresAt);
  await Promise.all([
    ...rowAndColumn(options.size, cell).map((line) => {
      const page = toItem(counterKey(game, line), { counter: game.counters.get(line) ?? 0, move, ttl });
      return table.put(page, fromAnEarlierMove(move));
    }),
    table.addMember(tileKey(game, cell), placeInTile(cell), ttl === null ? undefined : toAttribute(ttl)),
    tail.length === LOG_PAGE_MOVES &&
      table.put(toItem(logKey(game, move / LOG_PAGE_MOVES - 1), { log: packMoves(options.size, tail), ttl })),
  ]);
}

/** A cell's mark, row and column. They may lack the head's last move, or hold moves that came after the head was read. */
export async function readAround(table: Table, game: Game, cell: Cell): Promise<Finding> {
  const lines = rowAndColumn(game.options.size, cell);
  const items = await table.getEach([tileKey(game, cell), ...lines.map((line) => counterKey(game, line))]);
  const find = (key: Key): Item | undefined => items.find((item) => item.sk?.S === key.sk.S);

  const counters = new Map<number, number>();
  for (const line of lines) {
    const page = find(counterKey(game, line));
    if (page) counters.set(line, fromItem(CounterPage, page, 'counter page').counter);
  }
  const tile = find(tileKey(game, cell));
  const marked = tile !== undefined && fromItem(TilePage, tile, 'tile').members.NS.includes(placeInTile(cell));
  return { about: 'cell', marked, counters };
}

/** The moves after number `after`, up to number `last`. All of them must come before the head's tail. */
export async function readLog(table: Table, game: Game, after: number, last: number): Promise<Cell[]> {
  if (last <= after) return [];
  const firstPage = Math.floor(after / LOG_PAGE_MOVES);
  const lastPage = Math.floor((last - 1) / LOG_PAGE_MOVES);
  const items = await table.getRange(logKey(game, firstPage), logKey(game, lastPage));
  if (items.length !== lastPage - firstPage + 1) throw damaged('game', 'log page');

  const cells = items.flatMap((item) => {
    const page = unpackMoves(game.options.size, fromItem(LogPage, item, 'log page').log, LOG_PAGE_MOVES);
    if (!page) throw damaged('log page', 'log');
    return page;
  });
  const skipped = firstPage * LOG_PAGE_MOVES;
  return cells.slice(after - skipped, last - skipped);
}
