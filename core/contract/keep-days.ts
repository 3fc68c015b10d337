// How long a deployment or a local server keeps its games.
import * as v from 'valibot';
import { describeRange } from '../rules/options.ts';
import { whole } from './requests.ts';

const DAYS = { min: 1, max: 36_500 };

export const DEFAULT_KEEP_DAYS = 90;

/** What an operator is told to give. */
export const KEEP_DAYS = `${describeRange(DAYS)}, or "forever"`;

/** A flag gives text, and a program or cdk.json may give a number. */
export const KeepDays = v.union([
  whole(DAYS),
  v.pipe(v.string(), v.trim(), v.digits(), v.toNumber(), whole(DAYS)),
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.literal('forever')),
]);

export function keepSecondsOf(keepDays: v.InferInput<typeof KeepDays> = DEFAULT_KEEP_DAYS): number | undefined {
  const days = v.parse(KeepDays, keepDays);
  return days === 'forever' ? undefined : days * 24 * 60 * 60;
}
