// Who is proved to win after each move of a game.

import { advise, BUDGETS } from '../bot/choose-move.ts';
import { ENDGAME, solve } from '../bot/endgame.ts';
import { cellOf, freeSquares, hasSpanLeft, type Square, squareOf } from '../bot/grid.ts';
import type { Position } from '../bot/position.ts';
import { decided } from '../bot/tactics.ts';
import { type Board, type Cell, other, type Player, type Winner } from '../rules/board.ts';
import type { BoundedProver } from './bounded-prover.ts';
import { stubbornReply } from './winning-line.ts';

/** What is known of one position. */
export interface Finding {
  outlook: Winner | null;
  /** Where the move played loses but the position is not proved lost: a move that was not refuted. */
  readonly defence?: Square;
}

export interface Study {
  readonly board: Board;
  readonly moves: readonly Cell[];
  readonly position: Position;
  readonly prover: BoundedProver;
  /** For refuting one move, while there is plenty left. */
  readonly work: number;
}

/** Every position is looked at for a missed win, so each gets only this share of the work. */
const GLANCE = 1 / 128;

/** How long a win that `hint` proved is taken to be. It only ranks defences. */
const HINTED_LENGTH = 15;

/**
 * A finding for each position, by its number of moves. It goes backwards, because a move into a won position is then a
 * proof for free, and the work can go on the loser's other moves. `study.position` starts and ends empty.
 *
 * So the win that decided the game is followed back first, and may take most of the work. Each earlier win gets a share
 * of what is left then, and some is always kept for a glance at every position.
 */
export function findingsOf(study: Study, result: Winner | null, onPosition: () => void): Finding[] {
  const { position, prover, board, work } = study;
  const squares = study.moves.map((move) => squareOf(board.size, move));
  const leastGlance = Math.min(GLANCE * work, prover.spare / 4 / (squares.length + 1));
  for (const square of squares) position.place(square);
  let later: Finding = { outlook: result ?? outlookAtOnce(study, work / 2, prover.spare / 4) };
  let isDeciding = true;
  const findings = [later];
  onPosition();
  for (const [count, played] of [...squares.entries()].reverse()) {
    const mover = other(position.turn);
    const isKept = later.outlook === mover;
    const length = isKept && findings.length > 1 ? stubbornReply(position, prover).length + 2 : 1;
    position.takeBack(played);
    if (isKept && !prover.proofFor(mover)) prover.note(mover, played, length);
    const unreserved = (): number => prover.spare - count * leastGlance;
    const glance = Math.max(Math.min(leastGlance, prover.spare), (shareAmong(count) / 4) * unreserved());
    const outlook = isKept ? mover : outlookAtOnce(study, GLANCE * work, glance);
    const share = isDeciding ? 1 / 2 : shareAmong(count);
    later = outlook === null && later.outlook ? defend(study, count, played, () => share * unreserved()) : { outlook };
    if (later.defence) isDeciding = false;
    findings.push(later);
    onPosition();
  }
  return findings.reverse();
}

/** How much of the spare work one search may take, if so many moves are still to be looked at. Few of them will need any. */
export const shareAmong = (moves: number): number => Math.min(1 / 3, 12 / moves);

/** What can be proved without trying the defences of the player to move one by one. */
function outlookAtOnce({ position, prover }: Study, work: number, allowed: number): Winner | null {
  const { grid, turn } = position;
  const winnerBy = (score: number): Player => (score > 0 ? turn : other(turn));
  const certain = decided(position);
  if (certain) return winnerBy(certain);
  if (position.free <= ENDGAME) {
    const { score } = solve(position, freeSquares(grid));
    return score === 0 ? 0 : winnerBy(score);
  }
  if (!hasSpanLeft(grid, 1, turn) && !hasSpanLeft(grid, 2, turn)) return 0;
  if (prover.winsWithin(turn, work, allowed)) return turn;
  return prover.winsWithin(other(turn), work / 4, allowed / 4) ? other(turn) : null;
}

/** The move played after `count` moves loses. If every other move does too, the position was lost already. */
function defend(study: Study, count: number, played: Square, allowance: () => number): Finding {
  const { position, prover, work } = study;
  const attacker = other(position.turn);
  const defence = prover
    .defences(Math.min(work / 16, allowance()))
    .find((move) => move !== played && !isRefuted(study, count, move, allowance));
  return defence ? { outlook: null, defence } : { outlook: attacker };
}

function isRefuted(study: Study, count: number, move: Square, allowance: () => number): boolean {
  const { board, moves, position, prover, work } = study;
  const isWonByHint = (): boolean => {
    if (!prover.pays(BUDGETS.best, allowance())) return false;
    const advice = advise(board, [...moves.slice(0, count), cellOf(board.size, move)], 0);
    if (advice.outlook === 'win') prover.note(position.turn, squareOf(board.size, advice), HINTED_LENGTH);
    return advice.outlook === 'win';
  };
  position.place(move);
  const isWon = prover.winsWithin(position.turn, work, allowance()) || isWonByHint();
  position.takeBack(move);
  return isWon;
}
