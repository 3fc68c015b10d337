// Format 3 with outages, restores, several leagues for a game, and owners. Once it is released, never edit it.
import * as v from 'valibot';
import { Format3 } from './format-3.ts';
import * as league from './league.ts';
import { Count } from './packing.ts';

export const Format4 = v.strictObject({
  ...Format3.entries,
  format: v.literal(4),
  creditedUntil: v.optional(Count),
  excused: v.optional(v.literal(1)),
  /** The ids after that in `league`, with commas between them. */
  moreLeagues: v.optional(v.string()),
});

export const Result = v.strictObject({
  ...league.Result.entries,
  unrated: v.union([league.Result.entries.unrated, v.picklist(['banned', 'outage'])]),
});
export type Result = v.InferOutput<typeof Result>;

/** The instants at which something was switched on, off, on again and so on. */
const Switches = v.array(Count);

export const Settings = v.strictObject({
  name: v.nullable(v.string()),
  owner: v.nullable(v.string()),
  closings: Switches,
  voided: Count,
});
export type Settings = v.InferOutput<typeof Settings>;

/** What an owner has said of a user, or that the user has owned the league. An erasure leaves only `key` and `bans`. */
export const Role = v.strictObject({
  key: v.string(),
  id: v.nullable(v.string()),
  /** Whether the owner has made them a member. */
  isNamed: v.boolean(),
  name: v.nullable(v.string()),
  bans: Switches,
  expiresAt: v.nullable(Count),
});
export type Role = v.InferOutput<typeof Role>;

export const Batch = v.strictObject({
  ...league.Batch.entries,
  results: v.array(Result),
  settings: v.optional(Settings),
  /** With that of each banned one among `members`, who gets no row. */
  roles: v.optional(v.array(Role)),
  voids: v.optional(v.array(v.strictObject({ number: Count, after: Count }))),
});
export type Batch = v.InferOutput<typeof Batch>;

export const StoredOutage = v.object({ from: Count, to: v.nullish(Count, null) });

export const StoredFloor = v.object({ floor: Count });
