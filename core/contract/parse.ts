import * as v from 'valibot';
import { PUBLIC_ID } from './limits.ts';
import { Rejection } from './problems.ts';

export type Fields = v.StrictObjectSchema<v.ObjectEntries, undefined>;
export type HeaderFields = v.ObjectSchema<v.ObjectEntries, undefined>;

export const invalid = (detail: string): Rejection => new Rejection('invalid_request', detail);

/** Checks a JSON object against its schema, or refuses it with a sentence that names the field. */
export function parseFields<Schema extends Fields>(
  schema: Schema,
  input: unknown,
  noun = 'field',
): v.InferOutput<Schema> {
  const names = Object.keys(schema.entries);
  const known = (): string =>
    names.length > 0 ? `The ${noun}s are ${names.map(quote).join(', ')}.` : 'None is expected.';
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw invalid(`Send a JSON object, not ${describe(input)}. ${known()}`);
  }
  // Before the other checks, because a misspelt field is also a missing one, and the misspelling is the cause.
  const stranger = Object.keys(input).find((name) => !names.includes(name));
  if (stranger !== undefined) throw invalid(`Unknown ${noun} ${quote(stranger)}. ${known()}`);

  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], type, expected, message, requirement, input: value }] = result.issues;
  const keys = path.map(({ key }, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`));
  const field = quote(keys.join(''));
  if (type === 'strict_object' && expected === 'never') throw invalid(`Unknown field ${field}.`);
  if (value === undefined) throw invalid(`${field} is required.`);
  if (requirement === PUBLIC_ID) throw invalid(`${field} must be ${message}.`);
  if (type === 'strict_tuple' && keys.length > 2) throw invalid(`"${keys.slice(0, -1).join('')}" must be ${message}.`);
  throw invalid(`${field} must be ${message}, not ${describe(value)}.`);
}

/** As `parseFields`, for a path or query, in which a number arrives as digits. */
export function parseParameters<Schema extends Fields>(
  schema: Schema,
  parameters: Readonly<Record<string, string | undefined>>,
  noun: string,
): v.InferOutput<Schema> {
  const typed = Object.entries(parameters).map(([name, text = '']) => {
    const field = schema.entries[name];
    const isText = (field && 'wrapped' in field ? (field.wrapped as v.GenericSchema) : field)?.type === 'string';
    return [name, !isText && /^\d+$/.test(text) ? Number(text) : text];
  });
  return parseFields(schema, Object.fromEntries(typed), noun);
}

/** The headers that a schema names. Each of their messages is a whole sentence. */
export function parseHeaders<Schema extends HeaderFields>(
  schema: Schema,
  headers: Readonly<Record<string, string | undefined>>,
): v.InferOutput<Schema> {
  // API Gateway sends names in lower case, and SAM in title case.
  const byName: Record<string, string | undefined> = {};
  for (const [name, value] of Object.entries(headers)) byName[name.toLowerCase()] = value;
  const result = v.safeParse(schema, byName, { abortEarly: true });
  if (result.success) return result.output;
  const [{ type, message }] = result.issues;
  throw type === 'check' ? new Rejection('unauthorized', message) : invalid(message);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(`This is not valid JSON in UTF-8: ${error instanceof Error ? error.message : error}.`);
  }
}

const quote = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${quote(value)}`;
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
