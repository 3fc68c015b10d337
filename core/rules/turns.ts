// How a game moves on, once a command has been found legal.
import { type Cell, playerOf } from './board.ts';
import { startClock } from './clock.ts';
import { type Change, type Draft, withoutMoves } from './commands.ts';
import { count, linesThrough } from './counters.ts';
import type { GameState } from './game.ts';
import { type Surroundings, surroundingsIn } from './lookup.ts';
import { winningRuns } from './win.ts';

const UNPLAYED = {
  version: 0,
  moveCount: 0,
  winner: 0,
  endedBy: null,
  endedAt: null,
  line: null,
  deadline: null,
  turnStartedAt: null,
  creditedUntil: null,
  isExcused: false,
  drawOffer: 0,
  rematch: null,
} as const;

/** A new game. It starts at once unless a seat is awaited. */
export function begin({ origin, opening }: Draft): Change {
  const { clock } = origin.options;
  const remainingMs = clock && { 1: clock.seconds * 1000, 2: clock.seconds * 1000 };
  let change = withoutMoves({ ...origin, ...UNPLAYED, remainingMs });
  for (const cell of opening) {
    change = mark(change, cell, surroundingsIn(origin.options.size, change.moves, cell, change.counters));
  }
  return startTurn(change, origin.createdAt);
}

/** Adds the next move, which must be legal. */
export function mark({ game, moves, counters: earlier }: Change, cell: Cell, around: Surroundings): Change {
  const { size } = game.options;
  const moveCount = game.moveCount + 1;
  const player = playerOf(moveCount);
  const counters = new Map(earlier);
  for (const line of linesThrough(size, cell)) counters.set(line, around.counters.get(line) ?? 0);
  count(counters, size, cell, player);

  const [line = null] = winningRuns(game.options, counters, around.markAt, cell, player);
  const endedBy = line ? 'line' : moveCount === size ** 2 ? 'full_board' : null;
  const next: GameState = { ...game, moveCount, winner: line ? player : 0, endedBy, line, drawOffer: 0 };
  return { game: next, moves: [...moves, cell], counters };
}

export const startTurn = (change: Change, now: number): Change => ({ ...change, game: startClock(change.game, now) });

/** Notes the time, if this change ends a league's game. */
export function withEndTime(change: Change, time: number): Change {
  const { leagues, endedBy, endedAt } = change.game;
  const isEnd = leagues.length > 0 && endedBy && endedAt === null;
  return isEnd ? { ...change, game: { ...change.game, endedAt: time } } : change;
}
