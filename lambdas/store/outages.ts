// The times in which the service could take no move: an item for each, in the order of their starts.
import type { Outage } from '../../core/rules/clock.ts';
import { StoredOutage } from './formats/format-4.ts';
import { checked } from './formats/packing.ts';
import type { Item, Table } from './table.ts';

export interface Outages {
  /** At least those that had not ended by the instant `start`, oldest first. */
  since(start: number, now: number): Promise<readonly Outage[]>;
  /** The same, or what this process has read within the last few seconds. */
  recall(start: number, now: number): Promise<readonly Outage[]>;
}

export const OUTAGES = 'outages';

const REMEMBERED_MS = 3000;

/** They fit in one read unit. */
const READ_AT_ONCE = 40;

const placeOf = (from: number): string => String(from).padStart(15, '0');

/** Ending an outage writes over its item, so a reader can't miss it. The last character lets a range leave it out. */
export const outageItem = ({ from, to }: Outage): Item => ({ pk: OUTAGES, sk: `${placeOf(from)}#`, from, to });

/** Oldest first, and from the newest back to one that had ended by `start`. */
export async function readOutages(table: Table, start: number, before = '~'): Promise<Outage[]> {
  const items = await table.getRange(OUTAGES, '0', before, { limit: READ_AT_ONCE });
  const outages = items.map((item) => checked(StoredOutage, item, 'outage')).reverse();
  const [oldest] = outages;
  if (!oldest || items.length < READ_AT_ONCE || (oldest.to ?? Infinity) <= start) return outages;
  return [...(await readOutages(table, start, placeOf(oldest.from))), ...outages];
}

/** Call it once a process, and call what it returns with each request's table. */
export function rememberingOutages(): (table: Table) => Outages {
  let known: { outages: readonly Outage[]; start: number; readAt: number } | undefined;
  return (table) => {
    async function since(start: number, now: number): Promise<readonly Outage[]> {
      const outages = await readOutages(table, start);
      const reach = outages.length < READ_AT_ONCE ? 0 : Math.min(start, outages[0]?.from ?? 0);
      // One that goes on may end at any moment.
      known = outages.some(({ to }) => to === null) ? undefined : { outages, start: reach, readAt: now };
      return outages;
    }
    return {
      since,
      recall: async (start, now) =>
        known && known.start <= start && Math.abs(now - known.readAt) < REMEMBERED_MS
          ? known.outages
          : since(start, now),
    };
  };
}
