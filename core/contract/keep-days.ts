// How long a deployment or a local server keeps its games.
import * as v from 'valibot';
import { describeRange, isIn } from '../rules/options.ts';

const DAYS = { min: 1, max: 36_500 };

/** What an operator is told to give. */
export const KEEP_DAYS = `${describeRange(DAYS)}, or "forever"`;

/** A flag gives text, and a program or cdk.json may give a number. */
export const KeepDays = v.union([
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.literal('forever')),
  v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.trim(), v.digits(), v.toNumber())]),
    v.check((days) => isIn(DAYS, days)),
  ),
]);

export function keepSecondsOf(keepDays: v.InferInput<typeof KeepDays> = 'forever'): number | undefined {
  const days = v.parse(KeepDays, keepDays);
  return days === 'forever' ? undefined : days * 24 * 60 * 60;
}
