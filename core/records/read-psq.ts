// The format of Piskvork and of the Gomocup tournament: a heading, a move a line, and then the players' names.
import {
  type GameRecord,
  gameRecord,
  gomokuBoard,
  linesOf,
  quoted,
  RecordError,
  type RecordOptions,
} from './record.ts';
import { ruleNamed } from './rule.ts';

const HEADING = /^piskvorky\s*(\d+)\s*x\s*(\d+)\s*(?:,|$)/i;
/** The column and the row, from 1, and perhaps the milliseconds that the move took. */
const MOVE = /^(\d{1,9})\s*,\s*(\d{1,9})(\s*,\s*-?\d+)?$/;
/** What only a damaged move looks like. */
const NUMBERS = /^-?\d+\s*[,;][-\d\s,;.]*$|^-?\d+\s+\d[\d\s]*$|^-?\d+\s*,[^,]*,|^-?\d+\s*,\s*\S\S?$/;
/** Piskvork's own notes after the names, such as `-1` and `2,Freestyle15_1`. The word is the tournament's group. */
const NOTE = /^-?\d+\s*(?:,\s*(.*)|$)/;

export function readPsq(text: string, options: RecordOptions): GameRecord {
  const lines = linesOf(text);
  const heading = lines.next().value ?? { place: 'Line 1', text };
  const [, width, height] = HEADING.exec(heading.text) ?? [];
  if (!width) throw new RecordError(`${heading.place}: expected a size, as in "Piskvorky 15x15, 11:11, 0".`);
  if (Number(width) !== Number(height)) throw new RecordError(`${heading.place}: the board is not square.`);

  const moves: GameRecord['moves'] = [];
  const rest: string[] = [];
  let rule = {};
  let timed = 0;
  for (const { place, text: line } of lines) {
    const fault = (cause: string): RecordError => new RecordError(`${place}: ${cause}.`);
    const [, x, y, time] = MOVE.exec(line) ?? [];
    if (x) {
      if (rest.length > 0) throw fault(`a move follows ${quoted(rest[0] ?? '')}, which is not one`);
      if (!time && timed > 0 && timed === moves.length && text.endsWith(`\n${line}`)) {
        throw fault(`${quoted(line)} is not a move like those above it, so the file may be cut short. Add its time`);
      }
      if (time) timed++;
      moves.push([Number(y) - 1, Number(x) - 1]);
      continue;
    }
    if (HEADING.test(line)) throw fault('a second game begins, but a psq file holds one');
    if (NUMBERS.test(line)) throw fault(`${quoted(line)} is not a move, which is like "8,8" or "8,8,120"`);
    const [, group] = NOTE.exec(line) ?? [];
    if (group) rule = ruleNamed(place, group, options);
    if (rest.length < 2) rest.push(line);
  }
  const board = gomokuBoard(heading.place, { size: Number(width), ...rule }, options);
  const [first, second] = rest;
  const isNamed = first && second && !NOTE.test(first) && !NOTE.test(second);
  // It has no result: the number before the group is not the winner's colour.
  return gameRecord(board, moves, isNamed ? [first, second] : undefined);
}
