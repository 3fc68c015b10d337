// Format 3 with outages and restores. Once it is released, never edit it.
import * as v from 'valibot';
import { Format3 } from './format-3.ts';
import * as league from './league.ts';
import { Count } from './packing.ts';

export const Format4 = v.strictObject({
  ...Format3.entries,
  format: v.literal(4),
  creditedUntil: v.optional(Count),
  excused: v.optional(v.literal(1)),
});

export const Result = v.strictObject({
  ...league.Result.entries,
  unrated: v.union([league.Result.entries.unrated, v.literal('outage')]),
});
export type Result = v.InferOutput<typeof Result>;

export const Batch = v.strictObject({ ...league.Batch.entries, results: v.array(Result) });
export type Batch = v.InferOutput<typeof Batch>;

export const StoredOutage = v.object({ from: Count, to: v.nullish(Count, null) });

export const StoredFloor = v.object({ floor: Count });
