// The bot's games against itself, with what its search thought of each position.
import { seededDice } from '../../core/bot/dice.ts';
import { gridAfter, type Square, squareOf } from '../../core/bot/grid.ts';
import { Position } from '../../core/bot/position.ts';
import { PROVED } from '../../core/bot/tactics.ts';
import { think } from '../../core/bot/think.ts';
import type { Weights } from '../../core/bot/weights.ts';
import type { Board, Cell } from '../../core/rules/board.ts';

export interface Opening {
  readonly board: Board;
  readonly cells: readonly Cell[];
}

export interface Turn {
  readonly move: Square;
  /** For the player who moves. There is none if the search had no opinion. */
  readonly score: number | undefined;
}

export interface Game extends Opening {
  readonly turns: readonly Turn[];
}

/** By then most games are either decided or dead. */
const MAX_TURNS = 90;
const WHIM = 30;

/** Two to seven marks scattered over a patch. Most boards are 15×15, some need exactly five, and some are larger. */
export function openingOf(number: number): Opening {
  const dice = seededDice(number);
  const kind = dice(8);
  const board = { size: kind === 0 ? 20 : 15, inARow: 5, exact: kind === 1 };
  const side = 4 + dice(4);
  const top = dice(board.size - side + 1);
  const left = dice(board.size - side + 1);
  const places = new Set<number>();
  for (const count = 2 + dice(6); places.size < count; ) places.add(dice(side * side));
  return { board, cells: [...places].map((at) => ({ row: top + Math.floor(at / side), col: left + (at % side) })) };
}

export function startOf({ board, cells }: Opening, weights: Weights): Position {
  const position = new Position(gridAfter(board, []), weights);
  for (const cell of cells) position.place(squareOf(board.size, cell));
  return position;
}

/** It stops as soon as the result is proved. `work` is for each move. */
export function selfPlay(number: number, weights: Weights, work: number): Game {
  const opening = openingOf(number);
  const position = startOf(opening, weights);
  const luck = seededDice(-1 - number);
  const turns: Turn[] = [];
  while (turns.length < MAX_TURNS) {
    const { move, score, outlook } = think(position, work, luck, { whim: WHIM });
    turns.push({ move, score: outlook ? { win: PROVED, draw: 0, loss: -PROVED }[outlook] : score });
    if (outlook) break;
    position.place(move);
  }
  return { ...opening, turns };
}
