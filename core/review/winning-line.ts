// Plays a proved win out to its end.

import { byAppeal } from '../bot/candidates.ts';
import { seededDice } from '../bot/dice.ts';
import { ENDGAME, solve } from '../bot/endgame.ts';
import { freeSquares, type Square } from '../bot/grid.ts';
import type { Position } from '../bot/position.ts';
import type { Prover } from '../bot/prover.ts';
import { FIVE, FOUR } from '../bot/shapes.ts';
import { block, decided, forcedMove } from '../bot/tactics.ts';
import { think } from '../bot/think.ts';
import { other, type Player } from '../rules/board.ts';

const FIRST_WORK = 50_000;
const MAX_WORK = 2 ** 31;

/** Both players' moves from a position that `winner` is proved to win. */
export function winningLine(position: Position, prover: Prover, winner: Player): Square[] {
  const isWinning = position.turn === winner;
  const move = isWinning ? winningMove(position, prover) : stubbornReply(position, prover).move;
  if (isWinning && position.rank(move, winner) === FIVE) return [move];
  return [move, ...lineAfter(position, prover, move, winner)];
}

/** The same from after a move, which is taken back even if the prover runs out of work. */
export function lineAfter(position: Position, prover: Prover, move: Square, winner: Player): Square[] {
  position.place(move);
  try {
    return winningLine(position, prover, winner);
  } finally {
    position.takeBack(move);
  }
}

/** The player to move must be proved to win. If that proof only implied this position, it is searched again. */
export function winningMove(position: Position, prover: Prover): Square {
  const { turn, grid } = position;
  if (decided(position)) return forcedMove(position);
  if (position.free <= ENDGAME) return solve(position, freeSquares(grid)).move;
  for (let work = FIRST_WORK; work < MAX_WORK; work *= 4) {
    const proof = prover.wins(turn, work) && prover.proofFor(turn);
    if (proof) return proof.move;
    const { move, outlook } = think(position, work, seededDice(0), { prover });
    if (outlook === 'win') return move;
  }
  throw new Error('A win was proved, but could not be found again.');
}

/** The move of the losing player that holds out longest, as far as is known, and for how many moves after it. */
export function stubbornReply(position: Position, prover: Prover): { move: Square; length: number } {
  const winner = other(position.turn);
  const forced = block(position);
  const moves = forced ? [forced] : byAppeal(position, freeSquares(position.grid));
  if (!forced && position.free <= ENDGAME) return { move: solve(position, moves).move, length: position.free };
  const replies = moves.map((move) => {
    // A four only puts the end off, and a line full of them hides the idea of the win.
    const isDelay = !forced && position.rank(move, position.turn) >= FOUR;
    return { move, length: isDelay ? 0 : (prover.proofFor(winner, move)?.length ?? 0) };
  });
  position.work += 4 * moves.length;
  return replies.reduce((best, reply) => (reply.length > best.length ? reply : best));
}
