// What a game can be made with. The library and the page check by these tables, and the API's schemas and OpenAPI are
// made from them, so all refuse the same things in the same words.
import { type Board, DEFAULT_SIZE, MAX_LARGE_RUN, MAX_SIZE, MAX_WHOLE_SIZE, type Player } from './board.ts';

export const OPPONENTS = ['local', 'invite', 'bot', 'anyone'] as const;
export const LEVELS = ['easy', 'casual', 'best'] as const;

export type Level = (typeof LEVELS)[number];

export const MAX_BOT_SIZE = 32;

export interface Range {
  readonly min: number;
  readonly max: number;
}

const UP_TO_A_WEEK = { min: 1, max: 7 * 24 * 60 * 60 };

/** Of each option that is a whole number. `seconds` and `increment` are a clock's. */
export const RANGES = {
  size: { min: 2, max: MAX_SIZE },
  seed: { min: 0, max: 2 ** 32 - 1 },
  turnSeconds: UP_TO_A_WEEK,
  waitSeconds: UP_TO_A_WEEK,
  seconds: UP_TO_A_WEEK,
  increment: { min: 0, max: 60 * 60 },
} satisfies Record<string, Range>;

export const isIn = ({ min, max }: Range, value: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

export const describeRange = ({ min, max }: Range): string => `a whole number from ${min} to ${max}`;

/** Which opponents each field goes with, where it is not all of them. */
export const ONLY_WITH = [
  ['player', ['invite', 'bot']],
  ['level', ['bot']],
  ['waitSeconds', ['invite', 'anyone']],
  ['pool', ['anyone']],
  ['label', ['local', 'invite', 'bot']],
  ['opening', ['local', 'invite', 'bot']],
] as const;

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

/** Options that the library accepts and ignores, so that a game's options, or a record's, can be handed to it as they are. */
const OF_A_GAME = ['opponent', 'player', 'level', 'turnSeconds', 'clock', 'waitSeconds', 'label', 'pool', 'recorded'];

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

export function wholeOption(name: keyof typeof RANGES, value: number): number {
  if (isIn(RANGES[name], value)) return value;
  throw new OptionsError(`"${name}" must be ${describeRange(RANGES[name])}.`);
}

export function flagOption(name: string, value: boolean | null | undefined): boolean {
  if (typeof (value ?? false) === 'boolean') return value ?? false;
  throw new OptionsError(`"${name}" must be true or false.`);
}

/** What `inARow` can be, besides `size`. */
const runsOn = (size: number): Range => ({ min: 3, max: size <= MAX_WHOLE_SIZE ? size : MAX_LARGE_RUN });

export const isBoard = ({ size, inARow }: Omit<Board, 'exact'>): boolean =>
  isIn(RANGES.size, size) && (inARow === size || isIn(runsOn(size), inARow));

export function boardOf(given: Given<Board>): Board {
  const size = wholeOption('size', given.size ?? DEFAULT_SIZE);
  const inARow = given.inARow ?? size;
  if (isBoard({ size, inARow })) return { size, inARow, exact: flagOption('exact', given.exact) };
  const runs = describeRange(runsOn(size)) + (size > MAX_WHOLE_SIZE ? `, or ${size},` : '');
  throw new OptionsError(`"inARow" must be ${size > 3 ? runs : size} on a board of size ${size}.`);
}

export function requireBotSize({ size }: Board): void {
  if (size <= MAX_BOT_SIZE) return;
  throw new OptionsError(`"size" is too large: the bot plays on boards up to ${MAX_BOT_SIZE}×${MAX_BOT_SIZE}.`);
}

type GivenOptions = Given<Omit<Options, 'clock'> & { clock: Pick<Clock, 'seconds'> & Given<Clock>; pool: string }>;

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
