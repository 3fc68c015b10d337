import { other } from '../board.ts';
import type { Position } from './position.ts';
import type { Square } from './spans.ts';
import { answersTo, findFork, hottest, threats, wins } from './tactics.ts';

/**
 * How many moves may be tried for one reply: about twice what it takes to solve 3×3.
 * Work is counted, not timed, so that a reply can be reproduced.
 */
const BUDGET = 3000;

/** How many of the hottest squares are tried now, and how many further on. Eight is all that 3×3 has left. */
const FIRST_WIDTH = 16;
const WIDTH = 8;

/** The depth that a move uses up. Fights are followed further than quiet play, and a forced block is free. */
const QUIET_COST = 2;
const SHARP_COST = 1;

/** How far past its depth a fight is still followed. */
const OVERRUN = 2;

/** A win scores this, less the number of moves before it. No estimate comes near `DECIDED`. */
const WIN = 2 ** 50;
const DECIDED = WIN / 2;

interface Search {
  readonly position: Position;
  movesLeft: number;
  /** Whether a line of play was left unfinished, so that looking deeper could tell more. */
  cutShort: boolean;
}

/**
 * The best move found by ever deeper alpha-beta searches, or `undefined` if no move matters any more.
 * Neither player may have a win in one.
 */
export function searchForMove(position: Position): Square | undefined {
  const search: Search = { position, movesLeft: BUDGET, cutShort: true };
  const danger = findFork(position, other(position.turn));
  let moves = danger ? answersTo(position, danger) : hottest(position.squares, FIRST_WIDTH);

  for (let depth = 0; search.cutShort && search.movesLeft > 0; depth += QUIET_COST) {
    search.cutShort = false;
    let best = -Infinity;
    for (const move of moves) {
      const score = scoreMove(search, move, depth, 0, best, Infinity);
      // A score that the budget interrupted is a poor guide, but it is better than a certain loss.
      if (search.movesLeft <= 0 && best > -DECIDED) break;
      if (score <= best) continue;
      best = score;
      moves = [move, ...moves.filter((rest) => rest !== move)];
    }
    if (Math.abs(best) > DECIDED) break;
  }
  return moves[0];
}

/** A move's score for the player who makes it, `ply` moves from now. Exact only between `alpha` and `beta`. */
function scoreMove(search: Search, move: Square, depth: number, ply: number, alpha: number, beta: number): number {
  search.movesLeft--;
  search.position.place(move);
  const score = -scorePosition(search, depth, ply + 1, -beta, -alpha);
  search.position.takeBack(move);
  return score;
}

/** The score for the player to move, who has no win in one: the move before would have blocked it. */
function scorePosition(search: Search, depth: number, ply: number, alpha: number, beta: number): number {
  const { position } = search;
  const player = position.turn;

  // These come before any limit, so no lack of depth or budget can hide a double threat.
  const [block, secondBlock] = wins(position, other(player));
  if (secondBlock) return -(WIN - (ply + 1));
  if (block) return scoreMove(search, block, depth, ply, alpha, beta);
  if (findFork(position, player)) return WIN - (ply + 2);

  if (depth <= 0) search.cutShort = true;
  if (depth <= -OVERRUN || search.movesLeft <= 0) return position.estimate;

  const danger = findFork(position, other(player));
  const threatening = threats(position, player);
  // Past its depth, a player who is in no danger settles for the estimate unless a threat does better.
  const maySettle = depth <= 0 && !danger;
  const moves = danger ? answersTo(position, danger) : hottest(maySettle ? threatening : position.squares, WIDTH);

  // With no move that matters, the estimate is 0: a draw.
  let best = maySettle || moves.length === 0 ? position.estimate : -Infinity;
  for (const move of moves) {
    if (best >= beta) break;
    const cost = danger || threatening.includes(move) ? SHARP_COST : QUIET_COST;
    best = Math.max(best, scoreMove(search, move, depth - cost, ply, Math.max(alpha, best), beta));
  }
  return best;
}
