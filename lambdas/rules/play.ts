import { type Cell, type Player, playerOf, sameCell } from './board.ts';
import { chooseMove } from './bot/choose-move.ts';
import { botOf, type Game, type Origin, turnOf } from './game.ts';
import { countAndWin, type MarkAt } from './win.ts';

/** What the rules would otherwise take from the outside world. */
export interface Moment {
  /** Epoch milliseconds. */
  readonly now: number;
  /** Decides among the bot's equally good moves. */
  readonly seed: number;
}

/** A new game. It starts at once unless a seat is `awaited`. */
export function newGame(origin: Origin, seats: Game['seats'], awaited: Player | 0, seed: number): Game {
  const game: Game = {
    ...origin,
    version: 1,
    seats,
    awaited,
    moveCount: 0,
    tail: [],
    counters: new Map(),
    winner: 0,
    endedBy: null,
    deadline: null,
    rematch: null,
  };
  return startTurn(game, { now: origin.createdAt, seed });
}

/** Adds the next move, which must be legal. `game.counters` must cover the cell's lines. */
export function mark(game: Game, cell: Cell): Game {
  const moveCount = game.moveCount + 1;
  const player = playerOf(moveCount);
  const counters = new Map(game.counters);
  // Called only on small boards, where the tail is the whole log.
  const markAt: MarkAt = (at) => {
    const index = game.tail.findIndex((played) => sameCell(played, at));
    return index < 0 ? 0 : playerOf(index + 1);
  };
  const won = countAndWin(game.options, counters, markAt, cell, player);
  const next = { ...game, moveCount, tail: [...game.tail, cell], counters };
  if (won) return { ...next, winner: player, endedBy: 'line' };
  return moveCount === game.options.size ** 2 ? { ...next, endedBy: 'full_board' } : next;
}

/** Lets a bot move if it is its turn, then sets the clock for whoever is to move. */
export function startTurn(game: Game, { now, seed }: Moment): Game {
  const { size, inARow, turnSeconds } = game.options;
  const bot = botOf(game);
  const next =
    bot?.player === turnOf(game) ? mark(game, chooseMove({ size, inARow }, game.tail, bot.level, seed)) : game;
  return { ...next, deadline: turnSeconds !== null && turnOf(next) ? now + turnSeconds * 1000 : null };
}
