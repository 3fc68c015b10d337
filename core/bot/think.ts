// How `casual` and `best` spend their budget: on what is certain first, and on guesses last.
import { other } from '../rules/board.ts';
import type { Dice } from './dice.ts';
import { ENDGAME, solve } from './endgame.ts';
import { winByFours } from './fours.ts';
import { byHeat, hasSpanLeft, type Square } from './grid.ts';
import type { Position } from './position.ts';
import { Prover } from './prover.ts';
import { FIRST, isEstimate, isLosing, MOVE_DEPTH, Search, UNBOUNDED } from './search.ts';
import { FORK } from './shapes.ts';
import { answers, type Choice, decided, facesFork, forcedMove, PROVED } from './tactics.ts';

/** How the game ends for the player to move if both play their best, or `null` where that is not proved. */
export type Outlook = 'win' | 'draw' | 'loss' | null;

/** How many moves are compared, unless all of them lose. */
const FIRST_WIDTH = 35;
/** How much less deeply a move is looked at first, each time that its place in the order doubles. */
const FIRST_REDUCTION = 2.5;
/** A move that beats the favourite by this much is not scored exactly. For a move that wins, that could take all the budget. */
const CLEAR_LEAD = 100;
/** The usual whim, with which close calls go different ways in different games. */
const WHIM = 15;

/** The prover's part of the budget, and the least with which it finds wins that the search would miss. */
const PROVER_SHARE = 1 / 16;
const LEAST_PROVER_WORK = 50_000;

const outlookOf = (score: number): Outlook => (Math.abs(score) <= PROVED ? null : score > 0 ? 'win' : 'loss');

export interface Thought {
  readonly move: Square;
  readonly outlook: Outlook;
  /** The search's opinion of the move, if it came to a search. */
  readonly score?: number;
}

export interface Manner {
  /** The most that luck adds to a move's estimate. */
  readonly whim?: number;
  /** One that already follows this position. Without it, a new one starts from nothing. */
  readonly prover?: Prover;
}

export function think(position: Position, budget: number, luck: Dice, { whim = WHIM, prover }: Manner = {}): Thought {
  const { grid, turn } = position;
  const limit = position.work + budget;
  const forced = forcedMove(position);
  const certain = decided(position);
  if (certain) return { move: forced, outlook: outlookOf(certain) };

  const urgent = forced ? [forced] : facesFork(position) ? answers(position) : undefined;
  const moves = byHeat(grid, luck).filter((square) => !urgent || urgent.includes(square));
  const [hottest] = moves;
  if (!hottest) return { move: position.squaresFrom(FORK, other(turn))[0] ?? 0, outlook: 'loss' };

  if (position.free <= ENDGAME) {
    const { move, score } = solve(position, moves);
    return { move, outlook: outlookOf(score) ?? 'draw' };
  }
  if (!hasSpanLeft(grid, 1, turn) && !hasSpanLeft(grid, 2, turn)) return { move: hottest, outlook: 'draw' };

  const win = winByFours(position, budget / 2) ?? winByThreats(position, budget * PROVER_SHARE, prover);
  if (win) return { move: win.move, outlook: 'win' };

  const appealing = moves.filter((square) => position.rank(square, 1) + position.rank(square, 2) > 0);
  // The search is blind to lines that lack more than four marks.
  if (appealing.length === 0) return { move: hottest, outlook: null };
  const search = new Search(position, limit, luck);
  const { move, score } = deepen(search, search.inOrder(appealing), MOVE_DEPTH * position.free, () => luck(whim));
  return { move, score, outlook: score < 0 && appealing.length < moves.length ? null : outlookOf(score) };
}

function winByThreats(position: Position, work: number, known?: Prover): { move: Square } | undefined {
  if (work < LEAST_PROVER_WORK) return undefined;
  const prover = known ?? new Prover(position);
  return prover.proves(position.turn, 'threats', work) ? prover.proofFor(position.turn) : undefined;
}

/** Searches ever deeper, until the budget is spent, the result is proved, or only one move is left that may not lose. */
function deepen(search: Search, candidates: readonly Square[], deepest: number, drawWhim: () => number): Choice {
  let entries = candidates.map((move) => ({ move, whim: drawWhim(), score: -UNBOUNDED }));
  let choice: Choice = { move: 0, score: -UNBOUNDED };
  for (let depth = 0; depth < deepest; depth += MOVE_DEPTH) {
    let best = -UNBOUNDED;
    for (const [index, entry] of entries.entries()) {
      if (index >= FIRST_WIDTH && !isLosing(best)) break;
      const alpha = isEstimate(best) ? best - entry.whim : best;
      const score = index
        ? scoreRival(search, entry.move, (FIRST_REDUCTION * Math.log2(index)) | 0, depth, alpha)
        : search.scoreMove(entry.move, FIRST, depth, alpha, UNBOUNDED);
      if (score === undefined) return { move: entry.move, score: isEstimate(best) ? best : 0 };
      // A score that the budget cut short is a poor guide, but it is better than a favourite that has just lost.
      if (search.isSpent && depth > 0 && (index === 0 || !isLosing(best))) return choice;
      entry.score = isEstimate(score) ? score + entry.whim : score;
      if (entry.score <= best) continue;
      best = entry.score;
      choice = { move: entry.move, score: best };
      entries = [entry, ...entries.filter((rest) => rest !== entry)];
    }
    entries = entries.filter(({ score }) => score >= -PROVED || score === -UNBOUNDED);
    if (search.isSpent || best > PROVED || entries.length < 2) break;
  }
  return choice;
}

/** The score of a move that must beat `alpha`. There is none if it does, but the budget runs out before it is known by how much. */
function scoreRival(search: Search, move: Square, reduction: number, depth: number, alpha: number): number | undefined {
  const bound = search.scoreMove(move, reduction, depth, alpha, alpha + 1);
  if (bound <= alpha || search.isSpent) return bound;
  const score = search.scoreMove(move, FIRST, depth, alpha, isEstimate(alpha) ? alpha + CLEAR_LEAD : UNBOUNDED);
  return search.isSpent && depth > 0 ? undefined : score;
}
