// What outlives a reload, and is shared by tabs. Each field has a key of its own, so tabs can't undo each other's writes.
// Whatever recalls a field is worked out again when that field changes, in this tab or another.
import { type Signal, signal } from '@preact/signals';
import { type Game, newUserKey, type Seat } from '../../client/index.ts';
import type { QueuedAction } from './action.ts';

/** The id under which what belongs to no game is kept. */
export const ME = 'me';

export interface Membership {
  /** What its owner calls the league, or else this browser's own name for it. */
  readonly name: string;
  readonly key: string;
}

interface Stored {
  readonly seats: readonly Seat[];
  readonly invite: string;
  /** The game of which this is the rematch. */
  readonly previous: string;
  /** The game as last seen, without its board. */
  readonly summary: Game;
  /** It has begun or ended, and the player has not seen that. */
  readonly unseen: true;
  /** How its wait ended, if that was without a game. */
  readonly calledOff: 'here' | 'elsewhere' | 'lapsed';
  /** It was waiting when its tab was closed or reloaded. */
  readonly interrupted: true;
  /** The `moveCount` at which the player declined a draw. */
  readonly declined: number;
  /** The time that outages have given back to the turn after `moveCount` moves. */
  readonly givenBack: { readonly moveCount: number; readonly ms: number };
  /** Under a league's id. */
  readonly league: Membership;
  /** Under a league's id: what a link has said, until the server has confirmed its key. */
  readonly offered: Membership;
  /** Under a board's size: how many cells the player likes to see across. */
  readonly zoom: number;
  /** An action in the outbox, under an id of its own. */
  readonly intention: QueuedAction;
  readonly userKey: string;
  /** Those that a link from another device has replaced. They are kept so that they can be erased. */
  readonly formerKeys: readonly string[];
  readonly createKey: string;
  /** Whether counters are wanted where they can't decide the game. */
  readonly counters: boolean;
  readonly name: string;
  readonly form: Readonly<Record<string, string>>;
  /** What release 1.0 kept in place of queued actions. */
  readonly joining: { readonly invite: string; readonly key: string };
  readonly move: NonNullable<Game['lastMove']>;
}

const PREFIX = 'tictactoe:';

const keyOf = (id: string, field: keyof Stored): string => `${PREFIX}${field}:${id}`;

/** Where storage is blocked or full, things last as long as the tab. */
const unsaved = new Map<string, string>();

export const isUnsaved = signal(false);

const changes = new Map<keyof Stored, Signal<number>>();

export function dependOn(...fields: (keyof Stored)[]): void {
  for (const field of fields) {
    const count = changes.get(field) ?? signal(0);
    changes.set(field, count);
    void count.value;
  }
}

/** `null` stands for every key. */
export function noteChange(key: string | null): void {
  for (const [field, count] of changes) if (key?.startsWith(keyOf('', field)) ?? true) count.value = count.peek() + 1;
}

/** Whether another tab has erased the user. */
export const isErasure = ({ key, newValue }: { key: string | null; newValue: string | null }): boolean =>
  key === keyOf(ME, 'userKey') && newValue === null;

export function recall<Field extends keyof Stored>(id: string, field: Field): Stored[Field] | undefined {
  dependOn(field);
  try {
    return JSON.parse(unsaved.get(keyOf(id, field)) ?? localStorage.getItem(keyOf(id, field)) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep<Field extends keyof Stored>(id: string, field: Field, value: Stored[Field] | undefined): void {
  const key = keyOf(id, field);
  const text = JSON.stringify(value);
  if (text === JSON.stringify(recall(id, field))) return;
  unsaved.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    if (value !== undefined) unsaved.set(key, text);
    isUnsaved.value = true;
  }
  noteChange(key);
}

/** Every value of a field, with its id. */
export function recallAll<Field extends keyof Stored>(field: Field): [id: string, value: Stored[Field]][] {
  const prefix = keyOf('', field);
  dependOn(field);
  return [...new Set([...storedKeys(), ...unsaved.keys()])].flatMap((key) => {
    const value = key.startsWith(prefix) && recall(key.slice(prefix.length), field);
    return value ? [[key.slice(prefix.length), value]] : [];
  });
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function userKey(): string {
  const key = recall(ME, 'userKey') ?? newUserKey();
  keep(ME, 'userKey', key);
  return key;
}

/** Every key that this browser has played under. */
export const userKeys = (): string[] => [
  ...new Set([recall(ME, 'userKey') ?? [], recall(ME, 'formerKeys') ?? []].flat()),
];

export function forgetAll(): void {
  unsaved.clear();
  for (const key of storedKeys()) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  noteChange(null);
}
