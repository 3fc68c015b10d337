// Principal-variation search: alpha-beta that gives the likeliest move a full look, and asks of the others only if they beat it.

import type { Dice } from './dice.ts';
import { estimate } from './estimate.ts';
import { quickWin } from './fours.ts';
import type { Square } from './grid.ts';
import { Links } from './links.ts';
import { type Candidate, MoveOrder, moveOf, promiseOf } from './move-order.ts';
import type { Position } from './position.ts';
import { FOUR } from './shapes.ts';
import { answers, block, decided, defences, facesFork, PROVED, winIn } from './tactics.ts';
import { Estimates, Transpositions } from './transpositions.ts';

export const UNBOUNDED = 2 * PROVED;

/** Every move that was tried loses, but not every move was tried. So it is worse than any estimate, and yet no proof. */
const HOPELESS = -PROVED / 2;

export const isEstimate = (score: number): boolean => Math.abs(score) < -HOPELESS / 2;
export const isLosing = (score: number): boolean => score < 0 && !isEstimate(score);

/** The depth that a move uses up. A forced block takes none. */
export const MOVE_DEPTH = 4;
const FOUR_DEPTH = 5;
/** The same while there is a fork to defend against. */
const DEFENCE_DEPTH = 2;
const COUNTER_FOUR_DEPTH = 3;
/** How far past its depth a line is followed while there is a fork to defend against. */
const OVERRUN = 8;
/** How much less deeply a move is looked at first: each time that its place in the order doubles, and for less promise. */
const REDUCTION = 3;
const DEFENCE_REDUCTION = 3.5;
const PROMISE_PER_DEPTH = 10;
/** A deep search is dear if no earlier one has found a move to try first. So it is made a little less deep. */
const DEEP = 10;
const UNGUIDED_REDUCTION = 2;
/** How many quiet moves are tried with no depth left, and how much depth it takes to try one more. */
const WIDTH = 7;
const DEPTH_PER_WIDTH = 2;
/** How far an estimate is expected to move at most for each unit of depth, and how much further it may rise. */
const MARGIN = 28;
const RISE = 120;
/** The work that each new position gets for a win by fours. */
const FOURS_WORK = 800;

/** In place of a reduction, for the move that gets a full look at once. */
export const FIRST = -1;

const LOG2 = Float32Array.from({ length: 64 }, (_, index) => Math.log2(Math.max(1, index)));
const doublings = (index: number): number => LOG2[Math.min(index, LOG2.length - 1)] ?? 0;

export class Search {
  readonly #position: Position;
  readonly #limit: number;
  readonly #transpositions: Transpositions;
  readonly #estimates: Estimates;
  readonly #links: Links;
  readonly #order: MoveOrder;

  /** It winds up once the position's `work` reaches `limit`. */
  constructor(position: Position, limit: number, luck: Dice) {
    this.#position = position;
    this.#limit = limit;
    this.#links = new Links(position);
    this.#order = new MoveOrder(position, this.#links, luck);
    this.#transpositions = new Transpositions(limit - position.work);
    this.#estimates = new Estimates(limit - position.work);
  }

  get isSpent(): boolean {
    return this.#position.work >= this.#limit;
  }

  /** These moves, the most promising first. */
  inOrder(moves: readonly Square[]): Square[] {
    return this.#order.sortWithLinks(moves).map(moveOf);
  }

  /**
   * The score of a move for its player. Outside `alpha` to `beta` it is only a bound. Unless it is the `FIRST`, it gets
   * a full look only if it beats `alpha` with `reduction` less depth.
   */
  scoreMove(move: Square, reduction: number, depth: number, alpha: number, beta: number): number {
    this.#position.place(move);
    // `0 - x` is never −0, which would make V8 compile all of this again for fractions.
    let score = alpha + 1;
    if (reduction > 0 && depth > 0) score = 0 - this.#score(depth - reduction, -1 - alpha, 0 - alpha);
    if (reduction !== FIRST && score > alpha) score = 0 - this.#score(depth, -1 - alpha, 0 - alpha);
    if (reduction === FIRST || (score > alpha && score < beta)) score = 0 - this.#score(depth, 0 - beta, 0 - alpha);
    this.#position.takeBack(move);
    return score;
  }

  #score(depth: number, alpha: number, beta: number): number {
    const position = this.#position;
    // These come before any limit, so no lack of depth or budget can hide a double threat.
    const certain = decided(position);
    if (certain || !position.free) return certain;
    const forced = block(position);
    if (forced) return this.scoreMove(forced, FIRST, depth, alpha, beta);

    const known = this.#transpositions.get(position);
    if (known) {
      if (known.least > PROVED || (known.depth >= depth && known.least >= beta)) return known.least;
      if (known.most < -PROVED || (known.depth >= depth && known.most <= alpha)) return known.most;
    }

    const inDanger = facesFork(position);
    const isLast = this.isSpent || depth <= (inDanger ? -OVERRUN : 0);
    // A defence is searched whatever the estimate says, which saves making one.
    const guess = inDanger && !isLast ? 0 : this.#estimate();
    if (this.isSpent || (isLast && !inDanger && guess >= beta)) return guess;
    const win = known ? 0 : quickWin(position, position.work + FOURS_WORK);
    if (win) return win;
    if (isLast) return guess;
    if (!inDanger && isEstimate(beta) && guess - MARGIN * depth >= beta) return guess;
    if (!inDanger && isEstimate(alpha) && guess + MARGIN * depth + RISE <= alpha) return guess;
    const favourite = known?.move ?? 0;
    const depthLeft = favourite || depth < DEEP ? depth : depth - UNGUIDED_REDUCTION;
    return inDanger
      ? this.#scoreDefences(depthLeft, alpha, beta, favourite)
      : this.#scoreMoves(depthLeft, alpha, beta, favourite, guess);
  }

  #scoreDefences(depth: number, alpha: number, beta: number, favourite: Square): number {
    const position = this.#position;
    // Past its depth a defender makes no fours, which could put off the fork without end.
    const candidates = this.#order.sort((depth > 0 ? answers : defences)(position), favourite);
    position.work += 8;
    let best = -winIn(position, 4);
    let bestMove = favourite;
    for (let index = 0; index < candidates.length && best < beta; index++) {
      const move = moveOf(candidates[index] ?? 0);
      const depthLeft = depth - (position.rank(move, position.turn) < FOUR ? DEFENCE_DEPTH : COUNTER_FOUR_DEPTH);
      const reduction = index ? (DEFENCE_REDUCTION * doublings(index)) | 0 : FIRST;
      const score = this.scoreMove(move, reduction, depthLeft, Math.max(alpha, best), beta);
      if (this.isSpent) return this.#estimate();
      if (score > Math.max(alpha, best)) bestMove = move;
      if (score >= beta) this.#learn(candidates, index);
      best = Math.max(best, score);
    }
    const isComplete = depth > 0 || position.squaresFrom(FOUR, position.turn).length === 0;
    return this.#keep(isComplete ? best : Math.max(best, HOPELESS - position.free), bestMove, depth, alpha, beta);
  }

  /** Gives the `guess` if no move is worth trying, or the budget runs out. */
  #scoreMoves(depth: number, alpha: number, beta: number, favourite: Square, guess: number): number {
    const position = this.#position;
    const width = WIDTH + Math.ceil(depth / DEPTH_PER_WIDTH);
    let candidates = this.#order.top(width, favourite);
    if (candidates.length === 0) return guess;
    const topPromise = promiseOf(candidates.find((candidate) => moveOf(candidate) !== favourite) ?? 0);
    let best = -UNBOUNDED;
    let bestMove = favourite;
    for (let index = 0; index < candidates.length && best < beta && (index < width || isLosing(best)); index++) {
      const candidate = candidates[index] ?? 0;
      const move = moveOf(candidate);
      const depthLeft = depth - (position.rank(move, position.turn) < FOUR ? MOVE_DEPTH : FOUR_DEPTH);
      const shortfall = topPromise - promiseOf(candidate);
      const reduction = index ? (REDUCTION * doublings(index) + shortfall / PROMISE_PER_DEPTH) | 0 : FIRST;
      const score = this.scoreMove(move, reduction, depthLeft, Math.max(alpha, best), beta);
      if (this.isSpent) return guess;
      if (score > Math.max(alpha, best)) bestMove = move;
      if (score >= beta) this.#learn(candidates, index);
      best = Math.max(best, score);
      if (index === width - 1 && isLosing(best)) candidates = this.#order.top(position.free, favourite);
    }
    return this.#keep(Math.max(best, HOPELESS - position.free), bestMove, depth, alpha, beta);
  }

  #estimate(): number {
    const position = this.#position;
    return this.#estimates.get(position) ?? this.#estimates.set(position, estimate(position, this.#links));
  }

  /** The candidate at `good` was good enough, and those before it were not. */
  #learn(candidates: readonly Candidate[], good: number): void {
    for (let index = 0; index <= good; index++) this.#order.note(moveOf(candidates[index] ?? 0), index === good);
  }

  #keep(score: number, move: Square, depth: number, alpha: number, beta: number): number {
    const least = score > alpha ? score : -UNBOUNDED;
    this.#transpositions.set(this.#position, { depth, least, most: score < beta ? score : UNBOUNDED, move });
    return score;
  }
}
