// What a game can be made with. The API and the page both ask here, so they refuse the same things in the same words.
import { type Board, boardFault, DEFAULT_SIZE, MAX_WHOLE_SIZE, type Player } from './board.ts';

export const OPPONENTS = ['local', 'invite', 'bot', 'anyone'] as const;
export const LEVELS = ['easy', 'casual', 'best'] as const;

export type Level = (typeof LEVELS)[number];

export const MAX_BOT_SIZE = 32;
export const MAX_SEED = 2 ** 32 - 1;
export const MAX_TURN_SECONDS = 7 * 24 * 60 * 60;
export const MAX_INCREMENT_SECONDS = 60 * 60;

/** Strangers walk away, so a game with anyone always has limits. */
const WITH_ANYONE = { waitSeconds: 120, turnSeconds: 60 };

/** Each seat's time for the whole game, and what each of its moves adds to that. */
export interface Clock {
  readonly seconds: number;
  readonly increment: number;
}

export interface Options extends Board {
  readonly opponent: (typeof OPPONENTS)[number];
  /** The creator's seat; a bot or an invited player has the other. */
  readonly player: Player;
  /** `null` unless the opponent is a bot. */
  readonly level: Level | null;
  readonly turnSeconds: number | null;
  readonly clock: Clock | null;
  /** How long the game may wait for a player. */
  readonly waitSeconds: number | null;
  /** The app's own. */
  readonly label: string | null;
  /** How many moves the game began with. */
  readonly opening: number;
}

/** As a caller gives them: each may be left out, or be `null`. */
export type Given<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | null };

/** Options that don't go together. The message names the field. */
export class OptionsError extends RangeError {}

/** Options that the library accepts and ignores, so that a game's options can be handed to it as they are. */
const OF_A_GAME = ['opponent', 'player', 'level', 'turnSeconds', 'clock', 'waitSeconds', 'label', 'pool'];

/** For callers without types, whose mistakes would otherwise be played as defaults. A game itself is always taken. */
export function refuseUnknown(options: unknown, names: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new OptionsError('The options must be an object, such as { inARow: 5 }.');
  }
  const stranger = Object.keys(options).find((name) => !names.includes(name) && !OF_A_GAME.includes(name));
  if (stranger === undefined || 'moveCount' in options) return;
  const known = names.map((name) => `"${name}"`).join(', ');
  throw new OptionsError(`Unknown option ${JSON.stringify(stranger)}. The options are ${known}.`);
}

export const BOARD_OPTIONS = ['size', 'inARow', 'exact'];

export function boardOf(given: Given<Board>): Board {
  const size = given.size ?? DEFAULT_SIZE;
  const board = { size, inARow: given.inARow ?? size, exact: given.exact ?? false };
  const fault = boardFault(board);
  if (fault) throw new OptionsError(fault);
  if (typeof board.exact !== 'boolean') throw new OptionsError('"exact" must be true or false.');
  return board;
}

export function requireBotSize({ size }: Board): void {
  if (size <= MAX_BOT_SIZE) return;
  throw new OptionsError(`"size" is too large: the bot plays on boards up to ${MAX_BOT_SIZE}×${MAX_BOT_SIZE}.`);
}

type GivenOptions = Given<Omit<Options, 'clock'> & { clock: Pick<Clock, 'seconds'> & Given<Clock>; pool: string }>;

/** Which opponents each field goes with, where it is not all of them. */
const ONLY_WITH = [
  ['player', ['invite', 'bot']],
  ['level', ['bot']],
  ['waitSeconds', ['invite', 'anyone']],
  ['pool', ['anyone']],
  ['label', ['local', 'invite', 'bot']],
  ['opening', ['local', 'invite', 'bot']],
] as const;

/** Fills in the defaults. */
export function optionsOf(given: GivenOptions): Options {
  const board = boardOf(given);
  const opponent = given.opponent ?? 'local';
  for (const [name, opponents] of ONLY_WITH) {
    if (!(given[name] || given[name] === '') || opponents.some((each) => each === opponent)) continue;
    const choices = opponents.map((each) => `"${each}"`).join(' or ');
    throw new OptionsError(
      `"${name === 'opening' ? 'moves' : name}" needs "opponent" to be ${choices}, not "${opponent}".`,
    );
  }
  if (opponent === 'bot') requireBotSize(board);
  if (given.opening && board.size > MAX_WHOLE_SIZE) {
    throw new OptionsError(
      `"moves" needs a "size" of at most ${MAX_WHOLE_SIZE}. On a larger board, play them one by one.`,
    );
  }
  const usual = opponent === 'anyone' ? WITH_ANYONE : { waitSeconds: null, turnSeconds: null };
  return {
    ...board,
    opponent,
    player: given.player ?? 1,
    level: opponent === 'bot' ? (given.level ?? 'best') : null,
    turnSeconds: given.turnSeconds ?? (given.clock ? null : usual.turnSeconds),
    clock: given.clock ? { seconds: given.clock.seconds, increment: given.clock.increment ?? 0 } : null,
    waitSeconds: given.waitSeconds ?? usual.waitSeconds,
    label: given.label ?? null,
    opening: given.opening ?? 0,
  };
}

/** Whether the seats are two people's, so that a game waits until both are there. */
export const isBetweenTwo = ({ opponent }: Options): boolean => opponent === 'invite' || opponent === 'anyone';

/** The same text for the same options, in whatever order their fields are. */
export const canonicalJson = (options: Options): string =>
  JSON.stringify(options, [...Object.keys(options).sort(), 'seconds', 'increment']);
