// How good a position looks, by a neural network of eight units. Its inputs are how many squares of each rank the two
// players have, and how many links of each kind. Each unit adds up its weights for those, and counts only if that is above
// 0. So it can see what a plain sum can't, such as that two chances to attack are worth more than twice one.
import { other } from '../rules/board.ts';
import { LINK_KINDS, type Links } from './links.ts';
import type { Position } from './position.ts';
import { FORK } from './shapes.ts';

/** The first half speak for the player to move, and the rest against. */
export const UNITS = 8;
export const INPUTS = 2 * FORK + LINK_KINDS;
/** The units count in such parts of a point. */
export const FINENESS = 16;

const inputs = new Int32Array(INPUTS);

/** The network's inputs. The next call overwrites them. */
export function inputsOf(position: Position, links: Links): Int32Array {
  const { turn } = position;
  const waiting = other(turn);
  links.survey();
  for (let rank = 1; rank <= FORK; rank++) {
    inputs[rank - 1] = position.count(rank, turn);
    inputs[FORK + rank - 1] = position.count(rank, waiting);
  }
  for (let kind = 0; kind < LINK_KINDS; kind++) inputs[2 * FORK + kind] = links.counts[kind] ?? 0;
  return inputs;
}

/** For the player to move, with no look ahead. A lead of 250 stands for about three wins in four. */
export function estimate(position: Position, links: Links): number {
  const { inputs: weights, biases } = position.weights;
  const counts = inputsOf(position, links);
  // One variable for each unit is twice as quick as an array.
  let a = biases[0] ?? 0;
  let b = biases[1] ?? 0;
  let c = biases[2] ?? 0;
  let d = biases[3] ?? 0;
  let e = biases[4] ?? 0;
  let f = biases[5] ?? 0;
  let g = biases[6] ?? 0;
  let h = biases[7] ?? 0;
  for (let input = 0, at = 0; input < INPUTS; input++, at += UNITS) {
    const count = counts[input] ?? 0;
    if (count === 0) continue;
    a = (a + Math.imul(count, weights[at] ?? 0)) | 0;
    b = (b + Math.imul(count, weights[at + 1] ?? 0)) | 0;
    c = (c + Math.imul(count, weights[at + 2] ?? 0)) | 0;
    d = (d + Math.imul(count, weights[at + 3] ?? 0)) | 0;
    e = (e + Math.imul(count, weights[at + 4] ?? 0)) | 0;
    f = (f + Math.imul(count, weights[at + 5] ?? 0)) | 0;
    g = (g + Math.imul(count, weights[at + 6] ?? 0)) | 0;
    h = (h + Math.imul(count, weights[at + 7] ?? 0)) | 0;
  }
  position.work += 6;
  return (((biases[UNITS] ?? 0) + on(a) + on(b) + on(c) + on(d) - on(e) - on(f) - on(g) - on(h)) / FINENESS) | 0;
}

const on = (sum: number): number => Math.max(0, sum);
