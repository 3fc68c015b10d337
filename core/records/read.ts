import { BOARD_OPTIONS, refuseUnknown } from '../rules/options.ts';
import { readJson } from './read-json.ts';
import { PASTED_START, readPasted } from './read-pasted.ts';
import { readPsq } from './read-psq.ts';
import { readSgf } from './read-sgf.ts';
import { readText } from './read-text.ts';
import { FORMATS, type GameRecord, gameRecord, RecordError, type RecordOptions } from './record.ts';

export const MAX_RECORD_BYTES = 4 * 1024 * 1024;
export const TOO_LARGE = 'The text is larger than 4 MiB. Split it into smaller files.';

/** After so many records in one list, equal cells and names are one frozen pair. That halves the list's memory. */
const MAX_UNSHARED = 50_000;

/**
 * The games in a text of SGF, psq, JSON or moves such as `h8 i9`. The options supply what the text doesn't say.
 * @throws RecordError for anything that can't be read with certainty.
 */
export function readRecords(text: string, options: RecordOptions = {}): GameRecord[] {
  const pairs = new Map<string, unknown>();
  function shared<Pair extends unknown[]>(pair: Pair): Pair {
    const key = JSON.stringify(pair);
    if (!pairs.has(key)) pairs.set(key, Object.freeze(pair));
    return pairs.get(key) as Pair;
  }
  return Array.from(recordsIn(text, options), (record, index) =>
    index < MAX_UNSHARED ? record : gameRecord(record, record.moves.map(shared), shared(record.names), record.recorded),
  );
}

/** Only the first games. The others are read too, because a fault anywhere refuses the text. */
export function firstRecordsIn(text: string, options: RecordOptions, most: number): GameRecord[] {
  const first: GameRecord[] = [];
  for (const record of recordsIn(text, options)) if (first.length < most) first.push(record);
  return first;
}

/** The games one at a time, so that only one is in memory. A fault is thrown when it is reached. */
export function recordsIn(text: string, options: RecordOptions): Iterable<GameRecord> {
  refuseUnknown(options, BOARD_OPTIONS);
  if (typeof text !== 'string') throw new RecordError('A record must be given as text. Decode its bytes first.');
  if (text.includes('\0')) throw new RecordError(`This is not a record that can be read. ${FORMATS}`);
  if (text.length > MAX_RECORD_BYTES || new TextEncoder().encode(text).length > MAX_RECORD_BYTES) {
    throw new RecordError(TOO_LARGE);
  }
  const lines = unfenced(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  const start = lines.trimStart();
  if (!start) throw new RecordError('The text is empty.');
  // A bracket alone tells too little, because a file of any kind can start with one.
  if (/^\(\s*(?:[;()]|[a-z]+\s*\[)/i.test(start)) return readSgf(lines, options);
  if (/^piskvorky/i.test(start)) return [readPsq(lines, options)];
  if (/^\[\s*[[\]{"\d]|^\{\s*["“'}\w]/.test(start)) return [readJson(start.trimEnd(), options)];
  return PASTED_START.test(start) ? readPasted(start, options) : readText(lines, options);
}

/** Without the marks of a Markdown code block, as a chat gives one. The lines keep their numbers. */
function unfenced(text: string): string {
  const isFenced = text.trimStart().startsWith('```') && text.trimEnd().endsWith('```');
  return isFenced
    ? text
        .trimEnd()
        .slice(0, -3)
        .replace(/```(?:\w+(?=\n))?/, '')
    : text;
}
