// A league's results. Each is stored once by its number, and again in the history of each of its users.
import * as v from 'valibot';
import { Result } from '../formats/format-4.ts';
import { asJson } from '../formats/league.ts';
import { Count, checked } from '../formats/packing.ts';
import type { Slice, Table } from '../table.ts';
import { historyKey, keyIn, partitionOf, resultKey, voidKey } from './keys.ts';

/** The numbers after `after`, up to `last`. */
export interface Numbers {
  readonly after: number;
  readonly last: number;
}

/** Each list has the results that are still stored. They may have expired. */
export interface Results {
  oldest(numbers: Numbers, limit: number): Promise<Result[]>;
  /** With a `tag`, from that user's history, which has no cancelled game. */
  newest(numbers: Numbers, limit: number, tag?: string): Promise<Result[]>;
  /** For each of 1 to 100 numbers, the number of the newest result when it was voided, or `null`. */
  voidedAfter(numbers: readonly number[]): Promise<(number | null)[]>;
}

const ResultItem = v.object({ result: asJson(Result) });
const VoidItem = v.object({ after: Count });

export function resultsIn(table: Table, league: string): Results {
  async function read({ after, last }: Numbers, slice: Slice, tag?: string): Promise<Result[]> {
    const keyOf = (number: number): string => (tag ? historyKey(tag, number) : resultKey(number));
    const items = after < last ? await table.getRange(partitionOf(league), keyOf(last), keyOf(after + 1), slice) : [];
    return items.map((item) => checked(ResultItem, item, 'result').result);
  }
  return {
    oldest: (numbers, limit) => read(numbers, { limit }),
    newest: (numbers, limit, tag) => read(numbers, { limit, fromFirst: true }, tag),
    async voidedAfter(numbers) {
      const items = await table.getEach(numbers.map((number) => keyIn(league, voidKey(number))));
      return items.map((item) => (item ? checked(VoidItem, item, 'void').after : null));
    },
  };
}
