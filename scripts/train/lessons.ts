// What can be learnt from a game: how good each position was, and which move was chosen from which.
import { seededDice } from '../../core/bot/dice.ts';
import { inputsOf } from '../../core/bot/estimate.ts';
import { quickWin } from '../../core/bot/fours.ts';
import { freeSquares, type Square } from '../../core/bot/grid.ts';
import { Links } from '../../core/bot/links.ts';
import { isLively, MoveOrder } from '../../core/bot/move-order.ts';
import type { Position } from '../../core/bot/position.ts';
import { answers, block, decided, facesFork } from '../../core/bot/tactics.ts';
import type { Weights } from '../../core/bot/weights.ts';
import { chanceOf, type Verdict } from './fit-network.ts';
import { type Choice, END, linkTraitsOf, traitsOf } from './fit-order.ts';
import { type Game, startOf, type Turn } from './self-play.ts';

export interface Lessons {
  readonly verdicts: Verdict[];
  readonly choices: Choice[];
}

/** As in the search, which needs no estimate where so little work finds a win. */
const FOURS_WORK = 800;

/**
 * For each turn, the chances of the player who moves: half the search's opinion then, and half how the game ended. The
 * opinion alone is short-sighted, and the ending alone is mostly luck.
 */
export function chancesIn(turns: readonly Turn[]): number[] {
  const last = chanceOf(turns.at(-1)?.score ?? 0);
  return turns.map(({ score }, index) => {
    const ending = (turns.length - index) % 2 ? last : 1 - last;
    return score === undefined ? ending : (ending + chanceOf(score)) / 2;
  });
}

export function lessonsOf(game: Game, weights: Weights): Lessons {
  const position = startOf(game, weights);
  const links = new Links(position);
  const order = new MoveOrder(position, links, seededDice(0));
  const chances = chancesIn(game.turns);
  const lessons: Lessons = { verdicts: [], choices: [] };
  for (const [index, { move }] of game.turns.entries()) {
    if (!decided(position) && !block(position) && !quickWin(position, position.work + FOURS_WORK)) {
      lessons.verdicts.push({ inputs: new Uint16Array(inputsOf(position, links)), chance: chances[index] ?? 0 });
      lessons.choices.push(...choiceOf(position, links, order, move));
    }
    position.place(move);
  }
  return lessons;
}

/** Among the moves that the search would put in order, if this is one of them. */
function choiceOf(position: Position, links: Links, order: MoveOrder, move: Square): Choice[] {
  const inDanger = facesFork(position);
  const moves = inDanger
    ? answers(position)
    : freeSquares(position.grid).filter((square) => isLively(position, square));
  if (!moves.includes(move)) return [];
  const linked = inDanger ? [] : linkTraitsOf(links);
  const traits: number[] = [];
  for (const square of moves) traits.push(...traitsOf(position, order, square), ...(linked[square] ?? []), END);
  return [{ traits: new Uint16Array(traits), chosen: moves.indexOf(move) }];
}
