// From what is typed in the form to a game's options. The rules say what goes together; this only reads and rewords.

import type { GameOptions } from '../../client/index.ts';
import { MAX_SIZE } from '../../core/rules/board.ts';
import { isIn, LEVELS, type Options, OptionsError, optionsOf, RANGES } from '../../core/rules/options.ts';
import { inviteWait } from '../timing.ts';
import { duration } from '../words/board.ts';

export type Fields = Readonly<Record<string, string | undefined>>;

/** `field` is the name of the one to mend. */
export class FormError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

const PRESETS: Record<string, { size: number; inARow: number }> = {
  classic: { size: 3, inARow: 3 },
  gomoku: { size: 15, inARow: 5 },
  wide: { size: 20, inARow: 5 },
  vast: { size: MAX_SIZE, inARow: 5 },
};

const LABELS: Record<string, string> = {
  size: 'Size',
  inARow: 'In a row to win',
  turnSeconds: 'Time a move',
  seconds: 'Time each',
  increment: 'Added a move',
};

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

/** @throws FormError */
export function readForm(fields: Fields, opponent: Options['opponent']): { given: GameOptions; options: Options } {
  // Full-width digits, as some keyboards type them, become plain ones.
  const typed = (name: string): string => (fields[name] ?? '').normalize('NFKC').trim();
  const count = (name: string): number | undefined =>
    typed(name) ? Number(typed(name).replace(/[,. ](?=\d{3}$)/, '')) : undefined;
  function time(name: keyof typeof RANGES): number | undefined {
    if (!typed(name)) return undefined;
    const seconds = secondsIn(typed(name));
    if (isIn(RANGES[name], seconds)) return seconds;
    const { min, max } = RANGES[name];
    throw new FormError(
      name,
      `${LABELS[name]} must be from ${duration(min)} to ${duration(max)}, written like 90, 1:30 or 5m.`,
    );
  }

  const turnSeconds = time('turnSeconds');
  const seconds = time('seconds');
  const increment = time('increment');
  if (increment && !seconds) throw new FormError('seconds', `${LABELS.increment} needs a ${LABELS.seconds} to add to.`);
  const given = {
    ...(PRESETS[typed('preset')] ?? { size: count('size') ?? Number.NaN, inARow: count('inARow') }),
    exact: typed('exact') !== '',
    opponent,
    turnSeconds,
    clock: seconds ? { seconds, increment } : undefined,
    player: opponent === 'invite' || opponent === 'bot' ? (typed('player') === '2' ? 2 : 1) : undefined,
    level: opponent === 'bot' ? LEVELS.find((level) => level === fields.level) : undefined,
  } as const;
  try {
    const options = optionsOf(given);
    return {
      given: { ...given, waitSeconds: opponent === 'invite' ? inviteWait(options) : undefined },
      options,
    };
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    const [quoted = '', field = ''] = error.message.match(/"(\w+)"/) ?? [];
    throw new FormError(field, error.message.replace(quoted, LABELS[field] ?? quoted));
  }
}
