// The port through which everything is stored. dynamodb.ts is its adapter on AWS.

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

export type Member = string | number;

/**
 * A list is a set of one kind of member, in no order and never empty. A `null` is not stored, because every byte of an
 * item is billed on every write. One that is read stands for a value of a type that this code never writes.
 */
export type Value = string | number | Uint8Array | readonly Member[] | null;

/** From the epoch second in its `ttl` on, an item may be deleted at any time, or not for days. */
export interface Item extends Key {
  readonly [attribute: string]: Value;
}

/** What must be true of the stored item for a write to be made. */
export type Condition =
  | { readonly is: 'absent' }
  | { readonly is: 'equal'; readonly values: Readonly<Record<string, string | number>> }
  | { readonly is: 'absent_or_below'; readonly attribute: string; readonly value: number };

/** Only the last `limit` items of a range, the last one first. */
export interface Slice {
  readonly limit: number;
  /** The first ones instead, in order. */
  readonly fromFirst?: true;
}

export interface Joining {
  /** Becomes the item's `ttl`, unless it is `null`. */
  readonly ttl: number | null;
  /** How many members the set may have. */
  readonly limit?: number;
}

/**
 * Every read is consistent and complete, and every write is atomic and lasts once it has resolved.
 * A call that may work later rejects with an `UnavailableError`, and a write may then have been made or not.
 */
export interface Table {
  get(key: Key): Promise<Item | undefined>;
  /** For each of 1 to 100 different keys, its item. Not a snapshot. */
  getEach(keys: readonly Key[]): Promise<(Item | undefined)[]>;
  /** The items of one partition from the sort key `first` to `last`, in order. Not a snapshot. */
  getRange(pk: string, first: string, last: string, slice?: Slice): Promise<Item[]>;
  /** False if the condition failed, perhaps against this very write: the SDK resends after a lost reply. */
  put(item: Item, condition?: Condition): Promise<boolean>;
  delete(key: Key): Promise<void>;
  /** Adds to the set `members`, and creates the item if need be. False if the set is full of others. */
  addMember(key: Key, member: Member, joining: Joining): Promise<boolean>;
  /** Takes a member out of the set `members`. It never creates the item. */
  removeMember(key: Key, member: Member): Promise<void>;
  /**
   * Does what `prepare` and then `put` would, in one commit. The writes of `prepare` resolve before they are made, so it
   * must not act on their results. A table on which that saves nothing has no such method.
   */
  putAfter?(prepare: (table: Table) => Promise<void>, item: Item, condition: Condition): Promise<boolean>;
  /** Puts off the table's time limit, if it has one, by time that was spent on something else. */
  addTime?(ms: number): void;
}

/** Call it once a request: all calls to the table that it returns share one time limit. */
export type OpenTable = () => Table;

/** The table is down, slow, full or throttling, or the game is too busy. A write may or may not have happened. */
export class UnavailableError extends Error {
  override readonly name = 'UnavailableError';
}

/** A stored item that this release must not act on. The message names attributes, never their values. */
export class UnreadableItemError extends Error {
  override readonly name = 'UnreadableItemError';
}

/** For `catch`: makes a value of an unreadable item's error, and throws any other. */
export function ifUnreadable(error: unknown): UnreadableItemError {
  if (error instanceof UnreadableItemError) return error;
  throw error;
}

/** For the `catch` of tidying, which a later request can do as well. */
export function unlessUnavailable(error: unknown): void {
  if (!(error instanceof UnavailableError)) throw error;
}

/** A `ttl` for an instant in epoch milliseconds. Rounding up keeps every item until its game has expired. */
export const ttlOf = (expiresAt: number | null): number | null =>
  expiresAt === null ? null : Math.ceil(expiresAt / 1000);
