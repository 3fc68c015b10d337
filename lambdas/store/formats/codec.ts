// Heads to items and back. Every format is read into today's head, and the lowest that can hold a head is written, so
// that a game in which nobody uses anything new still opens after a rollback.

import * as v from 'valibot';
import type { Player, Run } from '../../../core/rules/board.ts';
import type { Ending, GameState, Holder } from '../../../core/rules/game.ts';
import { marksOf } from '../../../core/rules/lookup.ts';
import type { Options } from '../../../core/rules/options.ts';
import { isBoard } from '../../../core/rules/options.ts';
import { winningRuns } from '../../../core/rules/win.ts';
import { type Head, headKey, idIn, storedUntil } from '../head.ts';
import { banded } from '../layouts/banded.ts';
import { paged } from '../layouts/paged.ts';
import { single } from '../layouts/single.ts';
import { type Item, type Key, ttlOf, UnreadableItemError, type Value } from '../table.ts';
import { Format1 } from './format-1.ts';
import { Format2 } from './format-2.ts';
import { Format3 } from './format-3.ts';
import { Format4 } from './format-4.ts';
import { checked, damaged, packCounters, packMoves, unpackCounters, unpackMoves } from './packing.ts';

/** From format 1 on. A new attribute or value takes a new one: an older release would drop it with its next write. */
const FORMATS = [Format1, Format2, Format3, Format4];

const LAYOUTS = { single, paged, banded };

/** The newest format has every attribute of the older ones. */
type Stored = Omit<v.InferOutput<typeof Format4>, 'format'>;

export function encodeHead({ game, layout, log, counters }: Head): Item {
  const { options, seats, line, remainingMs } = game;
  const values: Record<string, Value | undefined> = {
    layout: layout.name,
    nonce: game.nonce,
    version: game.version,
    size: options.size,
    inARow: options.inARow,
    exact: options.exact ? 1 : null,
    opponent: options.opponent,
    player: options.player,
    level: options.level,
    turnSeconds: options.turnSeconds,
    clockSeconds: options.clock?.seconds,
    increment: options.clock?.increment,
    waitSeconds: options.waitSeconds,
    label: options.label,
    opening: options.opening || null,
    seat1: seats[1]?.token,
    user1: seats[1]?.user?.id,
    name1: seats[1]?.user?.name,
    claim1: seats[1]?.user?.claim,
    erased1: seats[1]?.erasedClaim,
    seat2: seats[2]?.token,
    user2: seats[2]?.user?.id,
    name2: seats[2]?.user?.name,
    claim2: seats[2]?.user?.claim,
    erased2: seats[2]?.erasedClaim,
    league: game.leagues[0],
    moreLeagues: game.leagues.slice(1).join() || null,
    invite: game.invite,
    awaited: game.awaited || null,
    moveCount: game.moveCount,
    log: log.length > 0 ? packMoves(options.size, log) : null,
    counters: packCounters([...counters.values()]),
    winner: game.winner || null,
    endedBy: game.endedBy,
    endedAt: game.endedAt,
    line: line && layout === banded ? packMoves(options.size, [line.from, line.to]) : null,
    drawOffer: game.drawOffer || null,
    deadline: game.deadline,
    remaining1: remainingMs?.[1],
    remaining2: remainingMs?.[2],
    turnStartedAt: game.turnStartedAt,
    creditedUntil: game.creditedUntil,
    excused: game.isExcused ? 1 : null,
    rematch: game.rematch,
    createdAt: game.createdAt,
    expiresAt: game.expiresAt,
    ttl: ttlOf(game.endedAt === null ? game.expiresAt : storedUntil(game)),
  } satisfies Record<Exclude<keyof Stored, keyof Key>, unknown>;
  const { pk, sk } = headKey(game.id);
  const item: Record<string, Value> & Item = { pk, sk };
  for (const name in values) {
    const value = values[name];
    if (value !== null && value !== undefined) item[name] = value;
  }
  for (const [index, format] of FORMATS.entries()) {
    item.format = index + 1;
    if (v.is(format, item)) return item;
  }
  throw new Error('No format can hold this head.');
}

/** @throws UnreadableItemError if the head is damaged or of a newer format. */
export function decodeHead(item: Item): Head {
  const number = Number(item.format);
  if (number > FORMATS.length) {
    throw new UnreadableItemError(
      `The head has format ${number}, and this release reads up to ${FORMATS.length}. Upgrade it.`,
    );
  }
  const stored: Stored = checked(FORMATS[number - 1] ?? Format1, item, 'head');
  const game = gameIn(stored);
  const layout = LAYOUTS[stored.layout];
  const log = unpackMoves(stored.size, stored.log ?? new Uint8Array(), layout.logLength(game.moveCount));
  if (!log) throw damaged('head', 'log');
  const counters = unpackCounters(stored.size, stored.counters, layout.linesInHead(stored.size, log.at(-1)));
  if (!counters) throw damaged('head', 'counters');
  const head = { game, layout, log, counters };
  return game.endedBy === 'line' ? { ...head, game: { ...game, line: lineOf(head, stored.line) } } : head;
}

const WON_BY: readonly (Ending | undefined)[] = ['line', 'resignation', 'timeout'];

function gameIn(stored: Stored): GameState {
  const { remaining1, remaining2, clockSeconds } = stored;
  if ((stored.winner !== undefined) !== WON_BY.includes(stored.endedBy)) throw damaged('head', 'winner');
  if ((stored.endedAt !== undefined) !== Boolean(stored.league && stored.endedBy)) throw damaged('head', 'endedAt');
  const remainingMs = remaining1 === undefined || remaining2 === undefined ? null : { 1: remaining1, 2: remaining2 };
  if (!remainingMs !== !clockSeconds) throw damaged('head', 'clockSeconds');
  return {
    id: idIn(stored),
    nonce: stored.nonce,
    options: optionsIn(stored),
    invite: stored.invite ?? null,
    leagues: stored.league ? [stored.league, ...(stored.moreLeagues?.split(',') ?? [])] : [],
    seats: { 1: holderIn(stored, 1), 2: holderIn(stored, 2) },
    awaited: stored.awaited ?? 0,
    createdAt: stored.createdAt,
    expiresAt: stored.expiresAt ?? null,
    version: stored.version,
    moveCount: stored.moveCount,
    winner: stored.winner ?? 0,
    endedBy: stored.endedBy ?? null,
    endedAt: stored.endedAt ?? null,
    line: null,
    deadline: stored.deadline ?? null,
    remainingMs,
    turnStartedAt: stored.turnStartedAt ?? null,
    creditedUntil: stored.creditedUntil ?? null,
    isExcused: stored.excused === 1,
    drawOffer: stored.drawOffer ?? 0,
    rematch: stored.rematch ?? null,
  };
}

function optionsIn(stored: Stored): Options {
  const { size, inARow, opponent, player, level = null, turnSeconds = null, waitSeconds = null, label = null } = stored;
  const { exact, clockSeconds: seconds, increment = 0, opening = 0 } = stored;
  if (!isBoard(stored)) throw damaged('head', 'inARow');
  if ((level !== null) !== (opponent === 'bot')) throw damaged('head', 'level');
  const clock = seconds ? { seconds, increment } : null;
  return { size, inARow, exact: exact === 1, opponent, player, level, turnSeconds, clock, waitSeconds, label, opening };
}

function holderIn(stored: Stored, seat: Player): Holder | null {
  const token = stored[`seat${seat}`];
  const id = stored[`user${seat}`];
  const claim = stored[`claim${seat}`];
  if (!id !== !claim) throw damaged('head', `claim${seat}`);
  const user = id && claim ? { id, name: stored[`name${seat}`] ?? null, claim } : null;
  const erasedClaim = stored[`erased${seat}`];
  return token ? { token, user, ...(erasedClaim && { erasedClaim }) } : null;
}

function lineOf({ game, log, counters }: Head, packed: Uint8Array | undefined): Run {
  const [from, to] = (packed && unpackMoves(game.options.size, packed, 2)) ?? [];
  if (from && to) return { from, to };
  const last = log.at(-1);
  const [line] = last && game.winner ? winningRuns(game.options, counters, marksOf(log), last, game.winner) : [];
  if (!line) throw damaged('head', 'line');
  return line;
}
