// Training starts from a rule of thumb, and never reads the weights that are shipped. Each round plays with the weights
// of the round before, and fits new ones to its own games and that round's.
import { seededDice } from '../../core/bot/dice.ts';
import { FINENESS, INPUTS, UNITS } from '../../core/bot/estimate.ts';
import { FORK } from '../../core/bot/shapes.ts';
import type { Weights } from '../../core/bot/weights.ts';
import { fitNetwork } from './fit-network.ts';
import { fitOrder } from './fit-order.ts';
import { type Lessons, lessonsOf } from './lessons.ts';
import { type Opening, openingOf, selfPlay } from './self-play.ts';

export interface Round {
  readonly games: number;
  /** For each move. */
  readonly work: number;
}

/** Many quick games teach more than a few careful ones. */
export const ROUNDS: readonly Round[] = [
  { games: 500, work: 4000 },
  { games: 2000, work: 6000 },
  { games: 5000, work: 8000 },
  { games: 8500, work: 8000 },
  { games: 14_000, work: 14_000 },
];

/** Every opening that those rounds play. The benchmark leaves them out. */
export const trainingOpenings = (): Opening[] =>
  Array.from({ length: ROUNDS.reduce((sum, { games }) => sum + games, 0) }, (_, number) => openingOf(number));

/** A square is worth its rank: the player's own to the first unit, and the other's to the last. */
export function untrained(): Weights {
  const inputs = new Array<number>(INPUTS * UNITS).fill(0);
  for (let rank = 1; rank <= FORK; rank++) {
    inputs[UNITS * (rank - 1)] = FINENESS * rank;
    inputs[UNITS * (FORK + rank) - 1] = FINENESS * rank;
  }
  return { inputs, biases: new Array(UNITS + 1).fill(0), ...fitOrder([], seededDice(0)) };
}

export function train(rounds: readonly Round[], report: (line: string) => void): Weights {
  let weights = untrained();
  let played = 0;
  let earlier: Lessons[] = [];
  for (const [index, { games, work }] of rounds.entries()) {
    const fresh = Array.from({ length: games }, () => lessonsOf(selfPlay(played++, weights, work), weights));
    const lessons = [...earlier, ...fresh];
    const verdicts = lessons.flatMap(({ verdicts }) => verdicts);
    const choices = lessons.flatMap(({ choices }) => choices);
    weights = { ...fitNetwork(verdicts, seededDice(index)), ...fitOrder(choices, seededDice(index)) };
    earlier = fresh;
    report(
      `Round ${index + 1} of ${rounds.length}: played ${games} games, and fitted to ${verdicts.length} positions.`,
    );
  }
  return weights;
}
