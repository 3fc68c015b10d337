// Fits the tables of appeal.ts and move-order.ts to the moves that the search chose. A move's promise is the sum of the
// weights of its traits, and each `POINTS` more make it e times as likely to be the one.
import type { Dice } from '../../core/bot/dice.ts';
import type { Square } from '../../core/bot/grid.ts';
import { endOf, kindOf, LINK_KINDS, type Links } from '../../core/bot/links.ts';
import { type MoveOrder, OFFSETS, ROOMS, roomOf } from '../../core/bot/move-order.ts';
import type { Position } from '../../core/bot/position.ts';
import { RANKS } from '../../core/bot/shapes.ts';
import type { Weights } from '../../core/bot/weights.ts';
import { other } from '../../core/rules/board.ts';

export type Tables = Omit<Weights, 'inputs' | 'biases'>;

export interface Choice {
  /** Those of each move in turn, with `END` after each. A trait is a place in all the tables, laid end to end. */
  readonly traits: Uint16Array;
  /** Which of the moves, from 0. */
  readonly chosen: number;
}

const RANK_PAIRS = 2 * RANKS;
const SHAPES = RANK_PAIRS + RANKS * RANKS;
const ROOM = SHAPES + 2 * 8;
const NEARNESS = ROOM + ROOMS;
const LINKS = NEARNESS + 2 * OFFSETS;
export const END = LINKS + LINK_KINDS;

const POINTS = 40;
const PASSES = 2;
const RATE = 0.2;
/** The larger this is, the less a rare trait moves from where it started. */
const CAUTION = 5;

export function traitsOf(position: Position, order: MoveOrder, square: Square): number[] {
  const own = position.rank(square, position.turn);
  const theirs = position.rank(square, other(position.turn));
  const traits = [
    own,
    RANKS + theirs,
    RANK_PAIRS + RANKS * own + theirs,
    ROOM + roomOf(position.grid.size, square),
    NEARNESS + order.offsetOf(square, position.moveBefore(2)),
    NEARNESS + OFFSETS + order.offsetOf(square, position.moveBefore(1)),
  ];
  for (let at = 0; at < 8; at++) {
    const shape = position.shape(square, at & 3, at < 4 ? position.turn : other(position.turn));
    if (shape) traits.push(SHAPES + 8 * (at >> 2) + shape);
  }
  return traits;
}

/** By square, the traits that its links give it. */
export function linkTraitsOf(links: Links): number[][] {
  const traits: number[][] = [];
  links.survey();
  for (const link of links.found.subarray(0, links.count)) {
    traits[endOf(link)] ??= [];
    traits[endOf(link)]?.push(LINKS + kindOf(link));
  }
  return traits;
}

/** With no choices, it gives where it starts from: a higher rank is better, and the player's own the more so. */
export function fitOrder(choices: readonly Choice[], dice: Dice): Tables {
  const weights = new Float64Array(END);
  for (let rank = 0; rank < RANKS; rank++) {
    weights[rank] = 0.2 * rank;
    weights[RANKS + rank] = 0.15 * rank;
  }
  descend(weights, choices, dice);
  const table = (from: number, to: number): number[] =>
    Array.from(weights.subarray(from, to), (weight) => Math.round(POINTS * weight) | 0);
  return {
    ranks: table(0, RANK_PAIRS),
    rankPairs: table(RANK_PAIRS, SHAPES),
    shapes: table(SHAPES, ROOM),
    room: table(ROOM, NEARNESS),
    nearness: table(NEARNESS, LINKS),
    links: table(LINKS, END),
  };
}

/** Gradient descent on cross-entropy, by AdaGrad. */
function descend(weights: Float64Array, choices: readonly Choice[], dice: Dice): void {
  const squares = new Float64Array(END).fill(CAUTION);
  const slopes = new Float64Array(END);
  const steps = PASSES * choices.length;
  for (let step = 0; step < steps; step++) {
    const choice = choices[dice(choices.length)];
    if (!choice) continue;
    const errors = errorsOf(choice, weights);
    const { traits } = choice;
    for (let at = 0, move = 0; at < traits.length; at++) {
      const trait = traits[at] ?? END;
      if (trait === END) move++;
      else slopes[trait] = (slopes[trait] ?? 0) + (errors[move] ?? 0);
    }
    for (let trait = 0; trait < END; trait++) {
      const slope = slopes[trait] ?? 0;
      if (slope === 0) continue;
      const sum = (squares[trait] ?? 0) + slope * slope;
      squares[trait] = sum;
      weights[trait] = (weights[trait] ?? 0) - (RATE * (1 - step / steps) * slope) / Math.sqrt(sum);
    }
    slopes.fill(0);
  }
}

/** For each move, how likely the weights make it, less 1 if it was chosen. */
function errorsOf({ traits, chosen }: Choice, weights: Float64Array): number[] {
  const odds: number[] = [];
  let promise = 0;
  for (let at = 0; at < traits.length; at++) {
    const trait = traits[at] ?? END;
    if (trait === END) odds.push(Math.exp(promise));
    promise = trait === END ? 0 : promise + (weights[trait] ?? 0);
  }
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each, move) => each / total - Number(move === chosen));
}
