// Says that someone is counting a league's games. It only saves work: nothing is wrong if it is lost, or if two hold it.
import { type Table, ttlOf } from '../table.ts';
import { keyIn } from './keys.ts';

export interface Lease {
  /** The instant up to which it was taken, if it has not been given back. */
  read(): Promise<number | undefined>;
  /** False unless it is still as it was read. */
  take(previous: number | undefined, until: number): Promise<boolean>;
  release(): Promise<void>;
}

export function leaseIn(table: Table, league: string): Lease {
  const key = keyIn(league, 'lease');
  return {
    read: async () => Number((await table.get(key))?.until) || undefined,
    take: (previous, until) =>
      table.put(
        { ...key, until, ttl: ttlOf(until) },
        previous ? { is: 'equal', values: { until: previous } } : { is: 'absent' },
      ),
    release: () => table.delete(key),
  };
}
