// From what is typed in the form to a game's options. The rules say what goes together; this only reads and rewords.

import type { GameOptions } from '../../client/index.ts';
import { MAX_SIZE } from '../../core/rules/board.ts';
import { isIn, LEVELS, MAX_BOT_SIZE, type Options, OptionsError, optionsOf, RANGES } from '../../core/rules/options.ts';
import { inviteWait } from './timing.ts';

export type Fields = Readonly<Record<string, string | undefined>>;

/** `field` is the name of the one to mend. */
export class FormError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

export const PRESETS: Record<string, { name: string; note: string; board?: { size: number; inARow: number } }> = {
  classic: { name: 'Classic', note: '3×3', board: { size: 3, inARow: 3 } },
  gomoku: { name: 'Gomoku', note: '15×15', board: { size: 15, inARow: 5 } },
  wide: { name: 'Wide', note: '20×20', board: { size: 20, inARow: 5 } },
  vast: { name: 'Vast', note: '10,000²', board: { size: MAX_SIZE, inARow: 5 } },
  custom: { name: 'Custom', note: 'any size' },
};

export const FIRST_FIELDS = { preset: 'classic', size: '4', player: '1', level: 'best' };

export const LABELS = {
  size: 'Size',
  inARow: 'In a row to win',
  turnSeconds: 'Time a move',
  seconds: 'Time each',
  increment: 'Added a move',
};

const TIME_LIMITS = { turnSeconds: '1 second to 7 days', seconds: '1 second to 7 days', increment: '0 to 1 hour' };

/** A message of the rules, with the options named as the page's fields are. */
export const inPageWords = (message: string): string =>
  message
    .replace(/\("inARow", or --.*?\)/, 'under Options')
    .replace(/"(size|inARow)"/g, (_, name: 'size' | 'inARow') => LABELS[name]);

const UNITS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** "90", "1:30", "1:00:00", "5m" or "1h 30 min". Anything else is `NaN`. */
export function secondsIn(text: string): number {
  if (/^\d+(:[0-5]\d){0,2}$/.test(text)) return text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  const amount = /(\d+(?:\.\d+)?) *(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) */gi;
  if (text.replace(amount, '')) return Number.NaN;
  const parts = [...text.matchAll(amount)].map(
    ([, count, unit = '']) => Number(count) * (UNITS[unit.charAt(0).toLowerCase()] ?? 0),
  );
  return Math.round(parts.reduce((sum, part) => sum + part, 0));
}

export function readForm(
  fields: Fields,
  opponent: Options['opponent'],
): { given: GameOptions; options: Options } | FormError {
  // Full-width digits, as some keyboards type them, become plain ones.
  const typed = (name: string): string => (fields[name] ?? '').normalize('NFKC').trim();
  const count = (name: string): number | undefined =>
    typed(name) ? Number(typed(name).replace(/[,. ](?=\d{3}$)/, '')) : undefined;
  const time = (name: string): number | undefined => (typed(name) ? secondsIn(typed(name)) : undefined);

  for (const name of ['turnSeconds', 'seconds', 'increment'] as const) {
    if (!typed(name) || isIn(RANGES[name], secondsIn(typed(name)))) continue;
    return new FormError(name, `${LABELS[name]} must be from ${TIME_LIMITS[name]}, written like 90, 1:30 or 5m.`);
  }
  const seconds = time('seconds');
  const increment = time('increment');
  if (increment && !seconds)
    return new FormError('seconds', `${LABELS.increment} needs a ${LABELS.seconds} to add to.`);
  const preset = PRESETS[typed('preset')]?.board;
  if (preset && opponent === 'bot' && preset.size > MAX_BOT_SIZE) {
    return new FormError(
      'preset',
      `The bot plays on boards up to ${MAX_BOT_SIZE}×${MAX_BOT_SIZE}. Choose a smaller one.`,
    );
  }
  const board = preset ?? { size: count('size') ?? Number.NaN, inARow: count('inARow') };
  const given = {
    ...board,
    // No run is longer than a whole line, so there it would only keep searches apart.
    exact: typed('exact') !== '' && (board.inARow ?? board.size) < board.size,
    opponent,
    turnSeconds: time('turnSeconds'),
    clock: seconds ? { seconds, increment } : undefined,
    player: opponent === 'invite' || opponent === 'bot' ? (typed('player') === '2' ? 2 : 1) : undefined,
    level: opponent === 'bot' ? LEVELS.find((level) => level === fields.level) : undefined,
  } as const;
  try {
    const options = optionsOf(given);
    return { given: { ...given, waitSeconds: opponent === 'invite' ? inviteWait(options) : undefined }, options };
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    return new FormError(error.message.match(/"(\w+)"/)?.[1] ?? '', inPageWords(error.message));
  }
}
