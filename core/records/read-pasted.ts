// Moves as programmers paste them from an exercise: `Input: n = 3, moves = [(0, 0, 1), (0, 2, 2)]`.
import { parseJson, recordOf } from './read-json.ts';
import { type GameRecord, quoted, RecordError, type RecordOptions } from './record.ts';

export const PASTED_START = /^(?:example\b|input\s*[:\n]|(?:(?:const|let|var)\s+)?\w+\s*=|\[\s*\()/i;

/** What divides an exercise's page. Only its inputs hold moves. */
const HEADING = /\b(?:input\s*[:\n]|output\s*[:\n]|explanation\s*:|example\b\s*(?:\d+\s*)?:?)/gi;
const ASSIGNMENT = /\b(?:(?:const|let|var)\s+)?(\w+)\s*=/;

const FIELDS = new Map([
  ['n', 'size'],
  ['size', 'size'],
  ['inarow', 'inARow'],
  ['exact', 'exact'],
  ['moves', 'moves'],
]);

/** A record for each input. It means what the same JSON does. */
export function* readPasted(text: string, options: RecordOptions): Generator<GameRecord> {
  let count = 0;
  for (const [heading, part] of sectionsOf(text)) {
    if (!/^input/i.test(heading) && (!part || /^(?:output|explanation)/i.test(heading))) continue;
    const place = `In input ${++count}`;
    yield recordOf(place, fieldsIn(place, part), options);
  }
  if (count === 0) throw new RecordError('There is no input, such as "moves = [[0,0],[1,1]]".');
}

function* sectionsOf(text: string): Generator<[heading: string, part: string]> {
  let heading = '';
  let start = 0;
  for (const { 0: next, index } of text.matchAll(HEADING)) {
    yield [heading, text.slice(start, index).trim()];
    heading = next;
    start = index + next.length;
  }
  yield [heading, text.slice(start).trim()];
}

function fieldsIn(place: string, text: string): Record<string, unknown> {
  // One more name than there are fields is enough to be refused.
  const [bare = '', ...pieces] = text.split(ASSIGNMENT, 2 * FIELDS.size + 3);
  const fields: Record<string, unknown> = bare ? { moves: parseValue(place, 'moves', bare) } : {};
  for (let at = 0; at < pieces.length; at += 2) {
    const [name = '', value = ''] = pieces.slice(at, at + 2);
    const field = FIELDS.get(name.toLowerCase());
    if (!field) throw new RecordError(`${place}: ${quoted(name)} is not known. Give "moves", and "n" for the size.`);
    if (field in fields)
      throw new RecordError(`${place}: ${quoted(name)} is given twice. Put "Input:" before each game.`);
    fields[field] = parseValue(place, name, value);
  }
  return fields;
}

/** A tuple is a list, and a list or a statement may end in a separator. */
function parseValue(place: string, name: string, text: string): unknown {
  const value = text.trim().replace(/[,;.]$/, '');
  const json = value.replace(/\(|\)|,(?=\s*[)\]])/g, (mark) => (mark === '(' ? '[' : mark === ')' ? ']' : ''));
  return parseJson(json.toLowerCase(), `${place}: the value of "${name}" can't be read`);
}
