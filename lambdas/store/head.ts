import * as v from 'valibot';
import { boardFault, type Cell, isSmall } from '../rules/board.ts';
import { diagonals, lineCount, rowAndColumn } from '../rules/counters.ts';
import { ENDINGS, type Game, LEVELS, OPPONENTS } from '../rules/game.ts';
import { Bytes, damaged, fromItem, Integer, Text, toItem, ttlOf } from './attributes.ts';
import { UnreadableItemError } from './errors.ts';
import { packCounters, packMoves, unpackCounters, unpackMoves } from './packing.ts';
import { type Item, type Key, keyOf } from './table.ts';

/** Raise it with any new attribute: an older release must refuse such a head, or its next write would drop the attribute. */
const FORMAT = 1;

export const HEAD_SORT_KEY = 'head';
export const LOG_PAGE_MOVES = 64;

const PREFIX = 'game#';

export const headKey = (id: string): Key => keyOf(PREFIX + id, HEAD_SORT_KEY);

const Player = v.pipe(Integer, v.picklist([1, 2]));
const Count = v.pipe(Integer, v.minValue(0));

const HeadItem = v.strictObject({
  pk: Text,
  sk: Text,
  format: v.pipe(Integer, v.value(FORMAT)),
  layout: Text,
  nonce: Text,
  version: Count,
  size: Integer,
  inARow: Integer,
  opponent: v.pipe(Text, v.picklist(OPPONENTS)),
  player: Player,
  level: v.optional(v.pipe(Text, v.picklist(LEVELS))),
  turnSeconds: v.optional(Count),
  seat1: v.optional(Text),
  seat2: v.optional(Text),
  invite: v.optional(Text),
  awaited: v.optional(Player),
  moveCount: Count,
  log: v.optional(Bytes),
  counters: Bytes,
  winner: v.optional(Player),
  endedBy: v.optional(v.pipe(Text, v.picklist(ENDINGS))),
  deadline: v.optional(Count),
  rematch: v.optional(Text),
  createdAt: Count,
  expiresAt: v.optional(Count),
  ttl: v.optional(Count),
});

const layoutOf = (size: number): string => (isSmall(size) ? 'single' : 'paged');

/** A paged head keeps the moves of the last log page, even a full one: the next move files that page. */
function tailLength(size: number, moveCount: number): number {
  return isSmall(size) || moveCount === 0 ? moveCount : ((moveCount - 1) % LOG_PAGE_MOVES) + 1;
}

/** The lines whose counters a head holds, in their stored order. */
function linesInHead(size: number, lastMove: Cell | undefined): number[] {
  if (isSmall(size)) return Array.from({ length: lineCount(size) }, (_, line) => line);
  return [...diagonals(size), ...(lastMove ? rowAndColumn(size, lastMove) : [])];
}

export function encodeHead(game: Game): Item {
  const { size } = game.options;
  const tail = game.tail.slice(-tailLength(size, game.moveCount));
  return toItem(headKey(game.id), {
    format: FORMAT,
    layout: layoutOf(size),
    nonce: game.nonce,
    version: game.version,
    ...game.options,
    seat1: game.seats[1],
    seat2: game.seats[2],
    invite: game.invite,
    awaited: game.awaited || null,
    moveCount: game.moveCount,
    log: tail.length > 0 ? packMoves(size, tail) : null,
    counters: packCounters(linesInHead(size, tail.at(-1)).map((line) => game.counters.get(line) ?? 0)),
    winner: game.winner || null,
    endedBy: game.endedBy,
    deadline: game.deadline,
    rematch: game.rematch,
    createdAt: game.createdAt,
    expiresAt: game.expiresAt,
    ttl: ttlOf(game.expiresAt),
  });
}

/** @throws UnreadableItemError if the head is damaged or of a newer format. */
export function decodeHead(item: Item): Game {
  const format = Number(item.format?.N);
  if (format > FORMAT) {
    throw new UnreadableItemError(`The head has format ${format}, and this release reads up to ${FORMAT}. Upgrade it.`);
  }
  const head = fromItem(HeadItem, item, 'head');
  const { size, inARow, opponent, player, level = null, turnSeconds = null, moveCount, endedBy = null } = head;
  if (boardFault(head)) throw damaged('head', 'size');
  if (head.layout !== layoutOf(size)) throw damaged('head', 'layout');
  if ((level !== null) !== (opponent === 'bot')) throw damaged('head', 'level');
  if ((head.winner === undefined) !== (endedBy === null || endedBy === 'full_board')) throw damaged('head', 'winner');
  const tail = unpackMoves(size, head.log ?? new Uint8Array(), tailLength(size, moveCount));
  if (!tail) throw damaged('head', 'log');
  const counters = unpackCounters(size, head.counters, linesInHead(size, tail.at(-1)));
  if (!counters) throw damaged('head', 'counters');

  return {
    id: head.pk.slice(PREFIX.length),
    nonce: head.nonce,
    version: head.version,
    options: { size, inARow, opponent, player, level, turnSeconds },
    seats: { 1: head.seat1 ?? null, 2: head.seat2 ?? null },
    invite: head.invite ?? null,
    awaited: head.awaited ?? 0,
    moveCount,
    tail,
    counters,
    winner: head.winner ?? 0,
    endedBy,
    deadline: head.deadline ?? null,
    rematch: head.rematch ?? null,
    createdAt: head.createdAt,
    expiresAt: head.expiresAt ?? null,
  };
}
