// The body of `POST /v1/judge`, or just its list of moves.
import { playerOf } from '../rules/board.ts';
import { type ListedMove, readMove } from '../rules/judge.ts';
import { BOARD_OPTIONS, boardOf, refuseUnknown } from '../rules/options.ts';
import { checkedAt, type GameRecord, gameRecord, RecordError, type RecordOptions } from './record.ts';

export function readJson(text: string, options: RecordOptions): GameRecord {
  const parsed = parseJson(text, 'This starts like JSON, but is not');
  return recordOf('In the JSON', Array.isArray(parsed) ? { moves: parsed } : (parsed as object), options);
}

export function recordOf(place: string, fields: object, options: RecordOptions): GameRecord {
  const { moves, ...said } = fields as RecordOptions & { moves?: unknown };
  if (!Array.isArray(moves)) throw new RecordError(`${place}: "moves" must be a list.`);
  return checkedAt(place, () => {
    refuseUnknown(said, [...BOARD_OPTIONS, 'explain']);
    const { size, inARow, exact } = said;
    const board = boardOf({
      size: size ?? options.size,
      inARow: inARow ?? options.inARow,
      exact: exact ?? options.exact,
    });
    return gameRecord(
      board,
      moves.map((move, index) => pairOf(place, move, index)),
    );
  });
}

export function parseJson(text: string, refusal: string): unknown {
  try {
    // A page or a chat puts in spaces that don't break, which JSON doesn't know.
    return JSON.parse(text.replaceAll('\u00a0', ' '));
  } catch (error) {
    throw new RecordError(
      `${refusal}: ${String(error)
        .replace(/^SyntaxError: /, '')
        .replace(/\p{C}/gu, ' ')}`,
    );
  }
}

function pairOf(place: string, move: ListedMove, index: number): [number, number] {
  const { row, col, player } = readMove(move, index);
  const fault = (cause: string): RecordError => new RecordError(`${place}, move ${index + 1}: ${cause}.`);
  if (!Number.isInteger(row) || !Number.isInteger(col)) throw fault('the row and the column must be whole numbers');
  if ((player ?? playerOf(index + 1)) !== playerOf(index + 1)) {
    throw fault('in a record, player 1 moves first and the players take turns');
  }
  return [row, col];
}
