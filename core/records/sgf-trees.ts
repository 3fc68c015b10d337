// SGF's grammar: a file is trees, a tree is properties and then more trees, and a property is a name with values.
import sgf, { type Token } from '@sabaki/sgf';
import { MAX_MOVES, quoted, RecordError, TOO_LONG } from './record.ts';

export interface Property {
  /** Its capitals. Old files spell `B` as `Black`. */
  readonly name: string;
  readonly values: string[];
  readonly place: string;
}

/** Far deeper than a game with a variation at every move of the largest board. */
const MAX_DEPTH = 10_000;

const placeOf = ({ row, col }: Token): string => `Line ${row + 1}, column ${col + 1}`;

function* tokensOf(text: string): Generator<Token> {
  try {
    yield* sgf.tokenizeIter(text);
  } catch (error) {
    // The tokenizer's pattern for a value runs out of stack after a few million characters.
    throw error instanceof RangeError
      ? new RecordError('A value is millions of characters long, or its "]" is missing.')
      : error;
  }
}

/** For each tree, the `wanted` properties of its main line, which takes the first variation at every branch. */
export function* mainLines(
  text: string,
  wanted: ReadonlySet<string>,
): Generator<{ place: string; properties: Property[] }> {
  let tree = { place: '', properties: [] as Property[] };
  let depth = 0;
  let isMain = true;
  let isEmpty = true;
  let property: Property | undefined;
  for (const token of tokensOf(text)) {
    const { type, value } = token;
    const fault = (cause: string): RecordError => new RecordError(`${placeOf(token)}: ${cause}.`);
    if (type === 'c_value_type') {
      if (!property) throw fault(`the value ${quoted(value)} has no property`);
      // The second byte of a GBK character can be a backslash, which would escape the bracket and swallow moves.
      if (value.includes('\uFFFD\\]'))
        throw fault('this text is not UTF-8, and may hide moves. Save the file as UTF-8');
      property.values.push(sgf.unescapeString(value.slice(1, -1)));
      continue;
    }
    if (value === '[') throw fault('a "]" is missing');
    if (property?.values.length === 0) throw new RecordError(`${property.place}: a property has no value.`);
    if (type === 'invalid' || (depth === 0 && value !== '(')) throw fault(`${quoted(value)} is not SGF`);
    property = undefined;
    if (type === 'prop_ident') {
      property = { name: value.replace(/[a-z]/g, '') || value.toUpperCase(), values: [], place: placeOf(token) };
      if (isMain) isEmpty = false;
      if (isMain && wanted.has(property.name) && tree.properties.push(property) > MAX_MOVES) throw fault(TOO_LONG);
    } else if (value === '(') {
      if (depth === 0) {
        tree = { place: placeOf(token), properties: [] };
        isMain = true;
        isEmpty = true;
      }
      if (++depth > MAX_DEPTH) throw fault(`variations are nested more than ${MAX_DEPTH} deep`);
    } else if (value === ')') {
      isMain = false;
      if (--depth > 0) continue;
      if (isEmpty) throw new RecordError(`${tree.place}: this game is empty.`);
      yield tree;
    }
  }
  if (depth > 0) throw new RecordError(`${tree.place}: this game's ")" is missing, so the file may be cut short.`);
}
