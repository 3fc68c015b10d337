// Stepping through moves: those of a finished game or a record, or a winning line that its review has found.
import type { Move } from '../../client/index.ts';
import { lineWinner } from '../../core/records/words.ts';
import type { Mistake, Review } from '../../core/review/review.ts';
import type { Board } from '../../core/rules/board.ts';
import { numbered } from '../../core/rules/game.ts';
import { figure, markName } from '../words/board.ts';
import { type Snapshot, snapshotAfter } from './snapshot.ts';

export interface Place {
  /** None at the game's last move. In a line, it counts the line's moves. */
  readonly step?: number;
  /** The mistake whose winning line is shown, in place of the game's own moves. */
  readonly line?: Mistake;
  readonly review?: Review;
}

export interface Replay extends Place {
  readonly moves: readonly Move[];
  /** How many steps there are, in the game or the line. */
  readonly length: number;
  /** The moves on the board. */
  readonly shown: readonly Move[];
  readonly snapshot: Snapshot;
  readonly title: string;
  /** The one that led to the position, or whose line is shown. */
  readonly mistake: Mistake | undefined;
}

export function replayAt(board: Board, moves: readonly Move[], place: Place): Replay {
  const { line, review } = place;
  const start = line ? line.move - Number(line.after !== 'loss') : 0;
  const steps = line ? line.line.map(([row, col], at) => numbered(start + at + 1, { row, col })) : moves;
  const { length } = steps;
  const count = Math.min(Math.max(place.step ?? length, 0), length);
  const shown = [...moves.slice(0, start), ...steps.slice(0, count)];
  const where = `${figure(count)} of ${figure(length)}`;
  return {
    ...{ ...place, moves, length, shown, step: line || count < length ? count : undefined },
    snapshot: snapshotAfter(board, shown),
    title: line ? `${markName(lineWinner(line))}'s win, move ${where}` : `Move ${where}`,
    mistake: line ?? review?.mistakes.find(({ move }) => move === count),
  };
}
