// A record's result and its review in plain words, for the command and the page. Nothing that is only suspected is called a mistake.
import { type Cell, other, type Player, playerOf, type Winner } from '../rules/board.ts';
import { cellName } from './cells.ts';
import type { Recorded } from './record.ts';

type Outlook = 'win' | 'draw' | 'loss' | null;

interface Turn {
  readonly move: number;
  readonly before: Outlook;
  readonly after: Outlook;
  readonly better: Cell;
}

export const MARKS: Readonly<Record<Player, string>> = { 1: 'X', 2: 'O' };

export const CUT_SHORT =
  'The review was cut short at its limit of work. What it says is proved, but it may have missed more.';

/** What the record says of the end, with no full stop. Nothing, if the moves show the same. They may show no end, as `null`. */
export function recordedInWords(recorded: Recorded | null, onBoard: Winner | null): string | undefined {
  if (!recorded || recorded.winner === onBoard) return undefined;
  const { winner, endedBy } = recorded;
  const outcome = winner ? `a win for ${MARKS[winner]}` : 'a draw';
  if (onBoard !== null) return `But the record gives ${outcome}`;
  if (!winner || !endedBy) return `Recorded as ${outcome}`;
  return `${MARKS[other(winner)]} ${endedBy === 'resignation' ? 'resigned' : 'ran out of time'}`;
}

/** What a move changed, and what could have been played. */
export function mistakeInWords(size: number, { move, before, after, better }: Turn): string {
  const mover = MARKS[playerOf(move)];
  const instead = cellName(size, better);
  if (before === 'win' && after === null) {
    return `${mover} had a forced win with ${instead}, and after this move none was found.`;
  }
  if (before === 'win') return `This turns a win into a ${after}. ${mover} had a forced win with ${instead}.`;
  if (before === 'draw') return `This loses by force. ${mover} could have held the draw with ${instead}.`;
  return `This loses by force. No forced win was found against ${instead}, though it is not proved to be safe.`;
}

/** Whose win a mistake's `line` is. */
export const lineWinner = ({ move, after }: Turn): Player =>
  after === 'loss' ? other(playerOf(move)) : playerOf(move);

export function outlookInWords(outlook: 0 | Player | null): string {
  if (outlook === null) return 'Nothing is proved here.';
  return outlook ? `${MARKS[outlook]} is proved to win from here.` : 'With best play, this is a draw.';
}
