// Moves as people write them: `h8 i9`, `H8, I9`, `h8i9j10`, or `[Black "one"]` and then `1. h8 i9 2. j10 1-0`.
import { isOnBoard } from '../rules/board.ts';
import { COLUMN_LETTERS, cellNamed, isLettered } from './cells.ts';
import {
  FORMATS,
  type GameRecord,
  gameRecord,
  gomokuBoard,
  type Line,
  linesOf,
  MAX_MOVES,
  quoted,
  RecordError,
  type Recorded,
  type RecordOptions,
  sizeNamed,
  TOO_LONG,
} from './record.ts';
import { resultNamed, SCORE } from './result.ts';
import { ruleNamed } from './rule.ts';

const CELL = /([a-z]\d+(?!\d|\.\d))\.?/;
const TAG = /\[\s*(\w+)\s*["“](.{0,1000}?)["”]\s*\]/;
/** A move's number, a choice of colour, or what separates them. */
const NO_MOVE = /\d+\s*[.)]|(?:white|black|--)(?![^\s,;])|[\s,;]+/;
/** The last group is the word at which reading stops. */
const PIECE = new RegExp(
  `${CELL.source}|${TAG.source}|(${SCORE.source})(?![^\\s,;.])\\.?|${NO_MOVE.source}|(\\S+)`,
  'gi',
);
/** Several moves with nothing between them. */
const UNBROKEN = new RegExp(`^[a-z]\\d+[a-z][a-z\\d]+(?:\\s+(?:${SCORE.source}))?$`, 'i');

/** The tags that say something, by each of their names. */
const TAGS = new Map<string, keyof Written['tags']>([
  ['black', 'black'],
  ['white', 'white'],
  ['result', 'result'],
  ['size', 'size'],
  ['boardsize', 'size'],
  ['rule', 'rule'],
  ['rules', 'rule'],
  ['variant', 'rule'],
]);

/** One game's pieces, each with the place of its line. */
interface Written {
  readonly place: string;
  readonly tags: { black?: Line; white?: Line; result?: Line; size?: Line; rule?: Line };
  readonly cells: Line[];
  score?: Line;
}

export function* readText(text: string, options: RecordOptions): Generator<GameRecord> {
  for (const game of gamesIn(text)) yield recordOf(game, options);
}

function isGameALine(text: string): boolean {
  for (const line of linesOf(text)) if (!UNBROKEN.test(line.text)) return false;
  return true;
}

/** A game ends with its score, or where the tags of the next one begin. */
function* gamesIn(text: string): Generator<Written> {
  const endsWithLine = isGameALine(text);
  let game: Written | undefined;
  for (const { place, text: line } of linesOf(text)) {
    for (const [, cell, tag, value = '', score, stray] of line.matchAll(PIECE)) {
      if (stray) throw new RecordError(`${place}: ${quoted(stray)} is not a move. ${FORMATS}`);
      const field = tag ? TAGS.get(tag.toLowerCase()) : undefined;
      if (game && tag && (game.cells.length > 0 || game.score || (field && field !== 'rule' && game.tags[field]))) {
        yield game;
        game = undefined;
      }
      game ??= { place, tags: {}, cells: [] };
      if (game.score && (cell || score))
        throw new RecordError(`${place}: ${quoted(cell ?? score ?? '')} follows the result.`);
      if (field) game.tags[field] ??= { place, text: value.replace(/\\(["\\])/g, '$1').trim() };
      if (score) game.score = { place, text: score };
      if (cell && game.cells.push({ place, text: cell }) > MAX_MOVES) throw new RecordError(`${place}: ${TOO_LONG}.`);
    }
    if (game && (endsWithLine || game.score)) {
      yield game;
      game = undefined;
    }
  }
  if (game) yield game;
}

function recordOf(game: Written, options: RecordOptions): GameRecord {
  const { black, white, size, rule } = game.tags;
  const said = {
    size: size && sizeNamed(size.place, size.text),
    ...(rule && ruleNamed(rule.place, rule.text, options)),
  };
  const board = gomokuBoard((size ?? rule)?.place ?? 'In the options', said, options);
  if (!isLettered(board.size)) {
    throw new RecordError(`Moves such as "h8" need a size of at most ${COLUMN_LETTERS.length}. Give SGF, psq or JSON.`);
  }
  const moves = game.cells.map((cell) => moveOf(cell, board.size));
  // Among the games of a player or a tournament, one can be over before its first move.
  if (moves.length === 0 && !(game.score && (black ?? white ?? game.tags.result))) {
    throw new RecordError(`${game.place}: there is no move such as "h8".`);
  }
  return gameRecord(board, moves, [nameIn(black), nameIn(white)], resultOf(game));
}

const nameIn = (tag: Line | undefined): string | null => (tag?.text && tag.text !== '?' ? tag.text : null);

function moveOf({ place, text }: Line, size: number): [number, number] {
  const cell = cellNamed(size, text);
  if (isOnBoard(size, cell)) return [cell.row, cell.col];
  throw new RecordError(
    `${place}: ${quoted(text)} is off a ${size}×${size} board. If the board is another, give its size.`,
  );
}

function resultOf({ tags, score }: Written): Recorded | null {
  const tagged = tags.result ? resultNamed(tags.result.text) : null;
  const scored = score ? resultNamed(score.text) : null;
  if (!score || !tagged || !scored || tagged.winner === scored.winner) return tagged ?? scored;
  throw new RecordError(`${score.place}: the result ${quoted(score.text)} is not the one in the game's "Result" tag.`);
}
