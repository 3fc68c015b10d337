// Fits the network of estimate.ts to the chances that positions turned out to have: gradient descent on cross-entropy, by Adam.
import type { Dice } from '../../core/bot/dice.ts';
import { FINENESS, INPUTS, UNITS } from '../../core/bot/estimate.ts';
import type { Weights } from '../../core/bot/weights.ts';

export type Network = Pick<Weights, 'inputs' | 'biases'>;

export interface Verdict {
  readonly inputs: Uint16Array;
  /** For the player to move, from 0 for a certain loss to 1 for a certain win. */
  readonly chance: number;
}

/** So many points make a win e times as likely against a loss. */
const POINTS = 227;
export const chanceOf = (score: number): number => 1 / (1 + Math.exp(-score / POINTS));

/** The weights are a row for each input, then a row of biases, and last the worth of the turn. */
const BIASES = INPUTS * UNITS;
const TURN = BIASES + UNITS;

const PASSES = 10;
const BATCH = 256;
const RATE = 0.01;
/** Pulls each weight towards 0, which keeps those of rare inputs small. */
const DECAY = 0.02;

export function fitNetwork(verdicts: readonly Verdict[], dice: Dice): Network {
  // Descent is far quicker if each input is measured from its mean, and a weight's steps suit its input's spread.
  const meanOf = (value: (verdict: Verdict) => number): number =>
    verdicts.reduce((sum, verdict) => sum + value(verdict), 0) / verdicts.length;
  const means = Float64Array.from({ length: INPUTS }, (_, input) => meanOf(({ inputs }) => inputs[input] ?? 0));
  const strides = new Float64Array(TURN + 1).fill(1);
  for (const [input, mean] of means.entries()) {
    const variance = meanOf(({ inputs }) => (inputs[input] ?? 0) * (inputs[input] ?? 0)) - mean * mean;
    strides.fill(1 / Math.sqrt(1 + variance), UNITS * input, UNITS * (input + 1));
  }

  const weights = strides.map((stride, at) => (at < BIASES ? (stride * (dice(201) - 100)) / 1000 : 0));
  const momenta = new Float64Array(weights.length);
  const squares = new Float64Array(weights.length).fill(BATCH);
  const steps = Math.ceil((PASSES * verdicts.length) / BATCH);
  for (let step = 0; step < steps; step++) {
    const slopes = new Float64Array(weights.length);
    const plain = uncentred(weights, means);
    for (let count = 0; count < BATCH; count++) {
      const verdict = verdicts[dice(verdicts.length)];
      if (verdict) addSlopes(slopes, plain, verdict);
    }
    for (let at = 0; at < weights.length; at++) {
      const weight = weights[at] ?? 0;
      const centring = (means[Math.floor(at / UNITS)] ?? 0) * (slopes[BIASES + (at % UNITS)] ?? 0);
      const slope = (slopes[at] ?? 0) + (at < BIASES ? DECAY * weight - centring : 0);
      const momentum = 0.9 * (momenta[at] ?? 0) + 0.1 * slope;
      const square = 0.99 * (squares[at] ?? 0) + 0.01 * slope * slope;
      momenta[at] = momentum;
      squares[at] = square;
      weights[at] = weight - (RATE * (1 - step / steps) * (strides[at] ?? 0) * momentum) / (Math.sqrt(square) + 0.3);
    }
  }
  const whole = Array.from(uncentred(weights, means), (weight) => Math.round(FINENESS * POINTS * weight) | 0);
  return { inputs: whole.slice(0, BIASES), biases: whole.slice(BIASES) };
}

/** The same network for inputs that are measured from 0. */
function uncentred(weights: Float64Array, means: Float64Array): Float64Array {
  const plain = weights.slice();
  for (let at = 0; at < BIASES; at++) {
    const bias = BIASES + (at % UNITS);
    plain[bias] = (plain[bias] ?? 0) - (means[Math.floor(at / UNITS)] ?? 0) * (weights[at] ?? 0);
  }
  return plain;
}

const units = new Float64Array(UNITS);
const signOf = (unit: number): number => (unit < UNITS / 2 ? 1 : -1);

/** Adds how each weight would change the error on one verdict. */
function addSlopes(slopes: Float64Array, weights: Float64Array, { inputs, chance }: Verdict): void {
  for (let unit = 0; unit < UNITS; unit++) units[unit] = weights[BIASES + unit] ?? 0;
  for (let input = 0; input < INPUTS; input++) {
    const count = inputs[input] ?? 0;
    if (count === 0) continue;
    for (let unit = 0; unit < UNITS; unit++)
      units[unit] = (units[unit] ?? 0) + count * (weights[UNITS * input + unit] ?? 0);
  }
  let lead = weights[TURN] ?? 0;
  for (let unit = 0; unit < UNITS; unit++) lead += signOf(unit) * Math.max(0, units[unit] ?? 0);
  const error = chanceOf(POINTS * lead) - chance;

  slopes[TURN] = (slopes[TURN] ?? 0) + error;
  for (let unit = 0; unit < UNITS; unit++) {
    if ((units[unit] ?? 0) <= 0) continue;
    const slope = signOf(unit) * error;
    slopes[BIASES + unit] = (slopes[BIASES + unit] ?? 0) + slope;
    for (let input = 0, at = unit; input < INPUTS; input++, at += UNITS) {
      slopes[at] = (slopes[at] ?? 0) + slope * (inputs[input] ?? 0);
    }
  }
}
