import { type Effort, workFor } from '../bot/effort.ts';
import { solve } from '../bot/endgame.ts';
import { cellOf, freeSquares, gridAfter, type Square, squareOf } from '../bot/grid.ts';
import { Position } from '../bot/position.ts';
import { Prover } from '../bot/prover.ts';
import type { Outlook } from '../bot/think.ts';
import { type Board, type Cell, other, type Player, type Winner } from '../rules/board.ts';
import { type ListedMove, legal } from '../rules/judge.ts';
import { BOARD_OPTIONS, boardOf, type Given, OptionsError, refuseUnknown, requireBotSize } from '../rules/options.ts';
import { type Finding, findingsOf, type Study } from './outlooks.ts';
import { winningLine, winningMove } from './winning-line.ts';

export type ReviewOptions = Given<Board & { effort: Effort; onProgress: (done: number, total: number) => void }>;

/** A move that made things worse for whoever played it. From `win` to `null`, that is not proved. */
export interface Mistake {
  /** Counted from 1. */
  readonly move: number;
  readonly before: Outlook;
  readonly after: Outlook;
  /** A move that keeps `before`. Where that is `null`, one that was not refuted. */
  readonly better: Cell;
  /** If `after` is a loss, the opponent's win from after the move. Otherwise the missed win, from before it. */
  readonly line: [row: number, col: number][];
}

export interface Review {
  /** By the number of moves played: who is proved to win, 0 for a proved draw, or `null`. */
  readonly outlooks: (Winner | null)[];
  readonly mistakes: Mistake[];
}

/**
 * Says where a game was won and lost, as far as that can be proved. The same arguments give the same answer.
 * @throws IllegalMoveError for the first illegal move, or RangeError for a malformed list or option.
 */
export function review(listed: readonly ListedMove[], options: ReviewOptions = {}): Review {
  refuseUnknown(options, [...BOARD_OPTIONS, 'effort', 'onProgress']);
  const board = boardOf(options);
  requireBotSize(board);
  const work = workFor(options.effort ?? 'normal');
  const onProgress = options.onProgress ?? (() => {});
  if (typeof onProgress !== 'function') throw new OptionsError('"onProgress" must be a function.');
  const { moves, result } = legal(board, listed, 1);

  const position = new Position(gridAfter(board, []));
  const study = { board, moves, position, prover: new Prover(position), work };
  let done = 0;
  const findings = findingsOf(study, result, () => onProgress(++done, moves.length + 1));
  const mistakes = moves.flatMap((cell, index) => {
    const [before, after] = findings.slice(index) as [Finding, Finding];
    return judgeMove(study, squareOf(board.size, cell), before, after).map((found) => ({ move: index + 1, ...found }));
  });
  return { outlooks: findings.map(({ outlook }) => outlook), mistakes };
}

const outlookFor = (player: Player, { outlook }: Finding): Outlook =>
  outlook === null ? null : outlook === 0 ? 'draw' : outlook === player ? 'win' : 'loss';

/** Plays the move, and gives the mistake if it is one. What is proved before a move may prove more of what follows. */
function judgeMove(study: Study, played: Square, earlier: Finding, later: Finding): Omit<Mistake, 'move'>[] {
  const { position, prover, board, work } = study;
  const mover = position.turn;
  const before = outlookFor(mover, earlier);
  const win = before === 'win' && later.outlook !== mover ? winningMove(position, prover) : undefined;
  position.place(played);
  if (before === 'loss') later.outlook = other(mover);
  if (win && later.outlook === null && (win === played || prover.wins(mover, work / 4))) later.outlook = mover;
  const after = outlookFor(mover, later);
  if (after === before || (before !== 'win' && after !== 'loss')) return [];

  const punishment = after === 'loss' ? winningLine(position, prover, other(mover)) : undefined;
  position.takeBack(played);
  const better = win ?? earlier.defence ?? solve(position, freeSquares(position.grid)).move;
  const cells = (punishment ?? winningLine(position, prover, mover)).map((square) => cellOf(board.size, square));
  position.place(played);
  return [{ before, after, better: cellOf(board.size, better), line: cells.map(({ row, col }) => [row, col]) }];
}
