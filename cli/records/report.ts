// A review as text for a terminal.

import { cellName, columnName, rowName } from '../../core/records/cells.ts';
import { CUT_SHORT, lineWinner, MARKS, mistakeInWords, recordedInWords } from '../../core/records/words.ts';
import type { Mistake, Review } from '../../core/review/review.ts';
import { type Player, playerOf } from '../../core/rules/board.ts';
import { type Judged, printable } from './input.ts';

const RESULTS = { A: 'X won', B: 'O won', Draw: 'A draw', Pending: 'Unfinished' };
const WINNERS = { A: 1, B: 2, Draw: 0, Pending: null } as const;
const COLOURS = { 1: '\x1b[1;31m', 2: '\x1b[1;36m' };
const PLAIN = '\x1b[0m';

export function reportOf(record: Judged & Review, number: number, inColour: boolean): string {
  const { size, inARow, exact, names, mistakes, cutShort } = record;
  const who = (player: Player): string =>
    `${MARKS[player]}${names[player - 1] ? ` (${printable(names[player - 1] ?? '')})` : ''}`;
  return [
    `Record ${number}: ${who(1)} against ${who(2)}, ${size}×${size}, ${exact ? 'exactly ' : ''}${inARow} in a row`,
    boardOf(record, inColour),
    `${endingOf(record)}${provedOf(record)}`,
    ...(mistakes.length > 0 ? mistakes.map((mistake) => paragraphOf(record, mistake)) : ['No mistake was found.']),
    ...(cutShort ? [CUT_SHORT] : []),
  ]
    .join('\n\n')
    .concat('\n');
}

function boardOf({ size, moves }: Judged, inColour: boolean): string {
  const steps = Array.from({ length: size }, (_, step) => step);
  const rows = steps.map(() => steps.map(() => '  .'));
  for (const [index, [row, col]] of moves.entries()) {
    const player = playerOf(index + 1);
    rows[row]?.splice(col, 1, inColour ? `  ${COLOURS[player]}${MARKS[player]}${PLAIN}` : `  ${MARKS[player]}`);
  }
  const heading = `  ${steps.map((col) => columnName(size, col).padStart(3)).join('')}`;
  return [heading, ...rows.map((cells, row) => `${rowName(size, row).padStart(2)}${cells.join('')}`)].join('\n');
}

function endingOf({ verdict, recorded, moves: { length } }: Judged): string {
  const said = recordedInWords(recorded, WINNERS[verdict]);
  const when = `after ${length} ${length === 1 ? 'move' : 'moves'}`;
  if (verdict === 'Pending') return `${said ?? RESULTS.Pending} ${when}.`;
  return `${RESULTS[verdict]} ${when}.${said ? ` ${said}.` : ''}`;
}

/** Since when the last position's outlook has held. */
function provedOf({ outlooks }: Review): string {
  const last = outlooks.at(-1) ?? null;
  if (last === null) return '';
  const since = outlooks.findLastIndex((outlook) => outlook !== last) + 1;
  return ` ${last ? `The win for ${MARKS[last]}` : 'The draw'} is proved from ${since ? `move ${since} on` : 'the start'}.`;
}

function paragraphOf({ size, moves }: Judged, mistake: Mistake): string {
  const nameOf = ([row, col]: readonly [number, number]): string => cellName(size, { row, col });
  const { move, line, after } = mistake;
  const played = moves.slice(move - 1, move).map(nameOf);
  const verb = after === 'loss' ? 'now wins' : 'would have won';
  return [
    `Move ${move}, ${MARKS[playerOf(move)]} at ${played}. ${mistakeInWords(size, mistake)}`,
    `  ${MARKS[lineWinner(mistake)]} ${verb} like this: ${line.map(nameOf).join('; ')}`,
  ].join('\n');
}
