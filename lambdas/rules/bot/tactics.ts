import type { Player } from '../board.ts';
import type { Position } from './position.ts';
import type { Span, Square } from './spans.ts';

/** A double threat: a move that leaves two ways to win, of which only one can be blocked. */
export interface Fork {
  readonly square: Square;
  /** The free squares of its spans. A mark anywhere else leaves the fork standing. */
  readonly defences: readonly Square[];
}

/** Where the player would win at once. */
export const wins = (position: Position, player: Player): Square[] => gaps(position.spansLacking(player, 1));

/** Where the player would threaten to win with their next move. */
export const threats = (position: Position, player: Player): Square[] => gaps(position.spansLacking(player, 2));

export function findFork(position: Position, player: Player): Fork | undefined {
  const spans = position.spansLacking(player, 2);
  if (spans.length < 2) return undefined;
  for (const square of gaps(spans)) {
    const defences = gaps(spans.filter(({ squares }) => squares.includes(square)));
    // The square itself, and two that would win after it.
    if (defences.length >= 3) return { square, defences };
  }
  return undefined;
}

/** Every move that doesn't lose to the other player's fork: spoil it, or threaten first. */
export function answersTo(position: Position, fork: Fork): Square[] {
  return hottest([...new Set([...fork.defences, ...threats(position, position.turn)])]);
}

/** Up to `limit` free squares, hottest first, leaving out those that can be part of no win. */
export function hottest(squares: readonly Square[], limit = Infinity): Square[] {
  const best: Square[] = [];
  let toBeat = 0;
  for (const square of squares) {
    if (square.mark || square.heat <= toBeat) continue;
    best.splice(rankAmong(best, square), 0, square);
    if (best.length > limit) best.pop();
    if (best.length === limit) toBeat = best.at(-1)?.heat ?? 0;
  }
  return best;
}

const rankAmong = (ranked: readonly Square[], square: Square): number =>
  ranked.findLastIndex(({ heat }) => heat >= square.heat) + 1;

function gaps(spans: readonly Span[]): Square[] {
  const free: Square[] = [];
  for (const { squares } of spans) {
    for (const square of squares) if (!square.mark && !free.includes(square)) free.push(square);
  }
  return free;
}
