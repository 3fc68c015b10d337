// What the bot can be asked. Each answer is about an unfinished game that player 1 opened, and depends on nothing else.
import { type Board, type Cell, type Player, playerOf } from '../rules/board.ts';
import type { Level } from '../rules/options.ts';
import { type Dice, seededDice } from './dice.ts';
import { ENDGAME } from './endgame.ts';
import { byHeat, cellOf, gridAfter, hasSpanLeft, type Square } from './grid.ts';
import { Position } from './position.ts';
import { FIVE } from './shapes.ts';
import { block, forcedMove } from './tactics.ts';
import { type Outlook, think } from './think.ts';

export interface Advice extends Cell {
  readonly outlook: Outlook;
}

/** The work that a reply may take. It is counted, not timed, so that a reply can be reproduced. */
export const BUDGETS = { casual: 4400, best: 1_600_000 };

/** How far luck may sway the judgement of `casual`. With its budget, this sets how often it can be beaten. */
const CASUAL_WHIM = 240;

/** How many of the hottest squares `easy` picks from. */
const EASY_WIDTH = 12;

export function chooseMove(board: Board, moves: readonly Cell[], level: Level, seed: number): Cell {
  const luck = luckFor(moves, seed);
  if (moves.length === 0) return nearCentre(board.size, luck);
  const position = new Position(gridAfter(board, moves));
  if (level === 'easy') return cellOf(board.size, playEasy(position, luck));
  const whim = level === 'casual' ? CASUAL_WHIM : undefined;
  return cellOf(board.size, forcedMove(position) || think(position, BUDGETS[level], luck, { whim }).move);
}

/** What `best` plays, and what it can prove. Unlike `best` it thinks about a forced move too, for the outlook's sake. */
export function advise(board: Board, moves: readonly Cell[], seed: number, work = BUDGETS.best): Advice {
  const luck = luckFor(moves, seed);
  const position = new Position(gridAfter(board, moves));
  if (moves.length === 0) {
    const cell = nearCentre(board.size, luck);
    // On the boards that can be solved from the start, every first move is as good as any other.
    return { ...cell, outlook: position.free > ENDGAME ? null : think(position, 0, luck).outlook };
  }
  const { move, outlook } = think(position, work, luck);
  return { ...cellOf(board.size, move), outlook };
}

/** Whether the player has a line left that they could win with, in the turns that remain, if nobody stopped them. */
export const canStillWin = (board: Board, moves: readonly Cell[], player: Player): boolean =>
  hasSpanLeft(gridAfter(board, moves), player, playerOf(moves.length + 1));

const luckFor = (moves: readonly Cell[], seed: number): Dice => seededDice(seed + moves.length + 1);

/** Stays where the play is, but plans nothing, and looks for the other player's win only half of the time. */
function playEasy(position: Position, luck: Dice): Square {
  const urgent = position.squaresFrom(FIVE, position.turn)[0] ?? (luck(2) === 0 ? block(position) : 0);
  return urgent || (byHeat(position.grid, luck)[luck(Math.min(EASY_WIDTH, position.free))] ?? 0);
}

/** One of the middle four cells of an even board, or the middle nine of an odd one. */
function nearCentre(size: number, luck: Dice): Cell {
  const side = size % 2 === 0 ? 2 : 3;
  const margin = (size - side) / 2;
  return { row: margin + luck(side), col: margin + luck(side) };
}
