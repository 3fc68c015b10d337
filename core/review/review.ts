import { type Effort, workFor } from '../bot/effort.ts';
import { solve } from '../bot/endgame.ts';
import { cellOf, freeSquares, gridAfter, type Square, squareOf } from '../bot/grid.ts';
import { Position } from '../bot/position.ts';
import type { Outlook } from '../bot/think.ts';
import { type Board, type Cell, other, type Player, type Winner } from '../rules/board.ts';
import { type ListedMove, legal } from '../rules/judge.ts';
import { BOARD_OPTIONS, boardOf, type Given, OptionsError, refuseUnknown, requireBotSize } from '../rules/options.ts';
import { BoundedProver } from './bounded-prover.ts';
import { type Finding, findingsOf, type Study, shareAmong } from './outlooks.ts';
import { lineAfter, winningLine, winningMove } from './winning-line.ts';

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
  /** Whether the limit on the whole review stopped a search. What it claims is still proved, but it may miss more. */
  readonly cutShort: boolean;
}

const WHOLE_WORK: Readonly<Record<Effort, number>> = { quick: 50_000_000, normal: 250_000_000, deep: 1_250_000_000 };

/** The work that a whole review may take. A unit of it is slower on a large board, whose squares are scanned and sorted. */
const limitFor = (effort: Effort, { size }: Board): number => WHOLE_WORK[effort] / (1 + size ** 2 / 2000);

/**
 * Says where a game was won and lost, as far as that can be proved. The same arguments give the same answer.
 * @throws IllegalMoveError for the first illegal move, or RangeError for a malformed list or option.
 */
export function review(listed: readonly ListedMove[], options: ReviewOptions = {}): Review {
  refuseUnknown(options, [...BOARD_OPTIONS, 'effort', 'onProgress']);
  const board = boardOf(options);
  requireBotSize(board);
  const effort = options.effort ?? 'normal';
  const work = workFor(effort);
  const onProgress = options.onProgress ?? (() => {});
  if (typeof onProgress !== 'function') throw new OptionsError('"onProgress" must be a function.');
  const { moves, result } = legal(board, listed, 1);

  const position = new Position(gridAfter(board, []));
  const prover = new BoundedProver(position, limitFor(effort, board));
  let done = 0;
  return reviewOf({ board, moves, position, prover, work }, result, () => onProgress(++done, moves.length + 1));
}

/** `result` is how the game ended on the board, if it did. */
export function reviewOf(study: Study, result: Winner | null, onPosition: () => void): Review {
  const { board, moves, position, prover } = study;
  const findings = findingsOf(study, result, onPosition);
  const mistakes = moves.flatMap((cell, index) => {
    const [before, after] = findings.slice(index) as [Finding, Finding];
    const played = squareOf(board.size, cell);
    if (before.outlook === other(position.turn)) after.outlook = before.outlook;
    const mistake = prover.unlessSpent(() => judgeMove(study, played, before, after));
    position.place(played);
    return mistake ? { move: index + 1, ...mistake } : [];
  });
  return { outlooks: findings.map(({ outlook }) => outlook), mistakes, cutShort: prover.isCutShort };
}

const outlookFor = (player: Player, { outlook }: Finding): Outlook =>
  outlook === null ? null : outlook === 0 ? 'draw' : outlook === player ? 'win' : 'loss';

/** The mistake, if the move that is about to be played is one. A win before it may prove more of what follows. */
function judgeMove(study: Study, played: Square, earlier: Finding, later: Finding): Omit<Mistake, 'move'> | undefined {
  const { position, prover, board } = study;
  const mover = position.turn;
  const before = outlookFor(mover, earlier);
  const win = before === 'win' && later.outlook !== mover ? winningMove(position, prover) : undefined;
  if (win && later.outlook === null && (win === played || stillWins(study, played))) later.outlook = mover;
  const after = outlookFor(mover, later);
  if (after === before || (before !== 'win' && after !== 'loss')) return undefined;

  const better = win ?? earlier.defence ?? solve(position, freeSquares(position.grid)).move;
  const line =
    after === 'loss' ? lineAfter(position, prover, played, other(mover)) : winningLine(position, prover, mover);
  const cells = line.map((square) => cellOf(board.size, square));
  return { before, after, better: cellOf(board.size, better), line: cells.map(({ row, col }) => [row, col]) };
}

function stillWins({ board, moves, position, prover, work }: Study, played: Square): boolean {
  const mover = position.turn;
  const movesLeft = moves.length - (board.size ** 2 - position.free);
  position.place(played);
  const isWon = prover.winsWithin(mover, work / 4, shareAmong(movesLeft) * prover.spare);
  position.takeBack(played);
  return isWon;
}
