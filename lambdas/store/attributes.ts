import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import * as v from 'valibot';
import { UnreadableItemError } from './errors.ts';
import type { Item, Key } from './table.ts';

export const Text = v.pipe(
  v.object({ S: v.string() }),
  v.transform(({ S }) => S),
);
export const Digits = v.pipe(v.string(), v.transform(Number), v.safeInteger());
export const Integer = v.pipe(
  v.object({ N: Digits }),
  v.transform(({ N }) => N),
);
export const Bytes = v.pipe(
  v.object({ B: v.instance(Uint8Array) }),
  v.transform(({ B }) => B),
);

/** An item from plain values. A `null` is left out, because every byte of an item is billed on every write. */
export function toItem({ pk, sk }: Key, values: Record<string, string | number | Uint8Array | null>): Item {
  const item: Item = { pk, sk };
  for (const [name, value] of Object.entries(values)) {
    if (value !== null) item[name] = toAttribute(value);
  }
  return item;
}

export function toAttribute(value: string | number | Uint8Array): AttributeValue {
  if (typeof value === 'string') return { S: value };
  return typeof value === 'number' ? { N: String(value) } : { B: value };
}

export const damaged = (what: string, attribute: string): UnreadableItemError =>
  new UnreadableItemError(`The ${what} is damaged: its "${attribute}" is missing or wrong.`);

export function fromItem<Schema extends v.GenericSchema>(
  schema: Schema,
  item: Item,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, item, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(what, String(result.issues[0].path?.[0].key));
}

/** DynamoDB's TTL takes seconds. Rounding up keeps every item until its game has expired. */
export const ttlOf = (expiresAt: number | null): number | null =>
  expiresAt === null ? null : Math.ceil(expiresAt / 1000);
