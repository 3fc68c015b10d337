// What outlives a reload, and is shared by tabs. Each field has a key of its own, so tabs can't undo each other's writes.
import type { Game, Move, Seat, SeatedGame } from '../index.ts';

interface Kept {
  readonly seats: readonly Seat[];
  readonly invite: string;
  /** Written before the join is sent: the key is the only way back to a seat whose answer was lost. */
  readonly joining: { readonly invite: string; readonly key: string };
  /** Written before the move is sent, and removed once it is answered. */
  readonly move: Move;
  /** The game of which this is the rematch. */
  readonly previous: string;
  /** The game as last seen, without its board. */
  readonly summary: Game;
}

const keyOf = (id: string, field: keyof Kept): string => `tictactoe:${field}:${id}`;

/** Where storage is blocked or full, a game lasts as long as its tab. */
const unsaved = new Map<string, string>();

export function recall<Field extends keyof Kept>(id: string, field: Field): Kept[Field] | undefined {
  try {
    return JSON.parse(unsaved.get(keyOf(id, field)) ?? localStorage.getItem(keyOf(id, field)) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep<Field extends keyof Kept>(id: string, field: Field, value: Kept[Field] | undefined): void {
  const key = keyOf(id, field);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value ?? null));
  }
}

export function keepSeats({ id, seats, invite }: SeatedGame): void {
  keep(id, 'seats', seats);
  keep(id, 'invite', invite);
}

/** This browser's games as it last saw them, newest first. Expired ones are forgotten on the way. */
export function keptGames(): Game[] {
  const games: Game[] = [];
  for (const key of storedKeys()) {
    const game = key.startsWith(keyOf('', 'summary')) && recall(key.slice(keyOf('', 'summary').length), 'summary');
    if (!game) continue;
    if (!game.expiresAt || Date.parse(game.expiresAt) > Date.now()) games.push(game);
    else for (const each of storedKeys()) if (each.endsWith(`:${game.id}`)) localStorage.removeItem(each);
  }
  return games.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
