// A game's limits on time. Only `deadline` decides; the rest is there to work out the next one.
import type { Player } from './board.ts';
import { botOf, type GameState, turnOf } from './game.ts';

/** Starts the time of whoever is awaited or is to move. The earlier of a turn's limit and the seat's own time holds. */
export function startClock(game: GameState, now: number): GameState {
  const { waitSeconds } = game.options;
  if (game.awaited) return { ...game, deadline: waitSeconds === null ? null : now + waitSeconds * 1000 };
  const turn = turnOf(game);
  if (!turn || turn === botOf(game)?.player) return game;
  const allowed = allowedMs(game, turn);
  return { ...game, deadline: allowed === Infinity ? null : now + allowed, turnStartedAt: game.remainingMs && now };
}

const STOPPED = { deadline: null, turnStartedAt: null, creditedUntil: null, isExcused: false } as const;

/** Charges the seat to move for its turn so far, and gives it `earnedSeconds`. */
export function stopClock(game: GameState, now: number, earnedSeconds = 0): GameState {
  const { remainingMs, turnStartedAt } = game;
  const turn = turnOf(game);
  if (!turn || !remainingMs || turnStartedAt === null) return { ...game, ...STOPPED };
  const left = remainingMs[turn] - spentMs(game, turn, now - turnStartedAt) + earnedSeconds * 1000;
  return { ...game, ...STOPPED, remainingMs: { ...remainingMs, [turn]: left } };
}

/** Longer than the bot can take, with its wait for a turn to think. */
export const EXTENSION_MS = 10_000;

/**
 * The game with a later deadline, so that nobody records a loss on time while the bot answers a move that was in time.
 * A turn is extended only once: `turnStartedAt` then lies further before the deadline than the turn allows.
 */
export function extendTurn(game: GameState): GameState | undefined {
  const turn = turnOf(game);
  if (!turn || game.deadline === null) return undefined;
  const turnStartedAt = game.deadline - allowedMs(game, turn);
  if (game.turnStartedAt !== null && game.turnStartedAt < turnStartedAt) return undefined;
  return { ...game, turnStartedAt, deadline: game.deadline + EXTENSION_MS };
}

/** The game with the time from `stoppedAt` to `resumedAt` charged to nobody. Its turn can then be extended again. */
export function resumeTurn(game: GameState, stoppedAt: number, resumedAt: number): GameState | undefined {
  const turn = turnOf(game);
  const start = startOfTurn(game);
  if (!turn || start === null) return undefined;
  const startedAt = resumedAt - spentMs(game, turn, stoppedAt - start);
  return { ...game, deadline: startedAt + allowedMs(game, turn), turnStartedAt: game.remainingMs && startedAt };
}

/** A time in which the service could take no move. One that still goes on has no `to`. */
export interface Outage {
  readonly from: number;
  readonly to: number | null;
}

/** Gives the turn what it has not yet got back of these outages, oldest first. If that is nothing, it returns `game`. */
export function creditOutages(game: GameState, outages: readonly Outage[], now: number): GameState {
  let credited = game;
  for (const { from, to } of outages) {
    const { deadline, turnStartedAt, creditedUntil, isExcused } = credited;
    const since = Math.max(from, startOfTurn(credited) ?? Infinity, creditedUntil ?? 0);
    const until = to ?? now;
    // A turn that had run out before the outage began stays lost.
    if (deadline === null || since >= Math.min(deadline, until)) continue;
    credited = {
      ...credited,
      deadline: deadline + until - since,
      turnStartedAt: turnStartedAt && turnStartedAt + until - since,
      creditedUntil: until,
      isExcused: isExcused || deadline <= until,
    };
  }
  return credited;
}

/** From when the seat to move is charged. It is `null` unless a turn with a deadline is running. */
export function startOfTurn(game: GameState): number | null {
  const turn = turnOf(game);
  return turn && game.deadline !== null ? (game.turnStartedAt ?? game.deadline - allowedMs(game, turn)) : null;
}

/** The turn may have been started by a function whose clock is ahead, and a loss may be recorded long after it was due. */
const spentMs = (game: GameState, turn: Player, elapsed: number): number =>
  Math.min(Math.max(elapsed, 0), allowedMs(game, turn));

const allowedMs = ({ options, remainingMs }: GameState, turn: Player): number =>
  Math.min((options.turnSeconds ?? Infinity) * 1000, remainingMs?.[turn] ?? Infinity);
