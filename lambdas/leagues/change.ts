// An owner's change is a batch like any other. So it has one place in the order of results, and survives a crash as they do.
import type { Context } from '../kernel/context.ts';
import { follow } from '../kernel/follow.ts';
import { visibleName } from '../kernel/secrets.ts';
import { settle } from '../kernel/settle.ts';
import type { Role, Settings } from '../store/formats/format-4.ts';
import type { Step } from '../store/leagues/batch.ts';
import type { League } from '../store/leagues/ledger.ts';
import { isOn, type Person } from '../store/leagues/people.ts';

export const FIRST_SETTINGS: Settings = { name: null, owner: null, closings: [], voided: 0 };

/** So many of the newest games under way are ended first if they are overdue. The tally dates any other by its deadline. */
const CHECKED_GAMES = 100;

/** An even number, so that dropping the oldest keeps the meaning of the others. */
const KEPT_SWITCHES = 40;

/**
 * Counts every game that has ended, and then commits what `decide` makes of the league. If another batch comes first, it
 * decides again, so `decide` must check the caller too. A step that changes nothing is committed all the same: that keeps
 * an earlier request's late write from undoing it.
 */
export async function changeLeague<View>(
  context: Context,
  id: string,
  decide: (league: League & { readonly settings: Settings }) => Promise<{ step: Step; answer: View }>,
): Promise<View> {
  const { store } = context;
  await follow(context, await store.underWay.list(id, 'open', CHECKED_GAMES));
  for (;;) {
    const league = await settle(context, id);
    const settings = league.settings ?? FIRST_SETTINGS;
    const { step, answer } = await decide({ ...league, settings });
    if (await store.league(id).ledger.commit(league, { settings, ...step })) return answer;
  }
}

/** The role that a user has, or else their first. It brings back one that an erasure had emptied, with its ban. */
export function roleOf({ key, role }: Person, id: string): Role {
  return { key, isNamed: false, name: null, bans: [], ...role, id, expiresAt: null };
}

/** A name that is left out stays, and one with nothing visible in it is removed. */
export const nameAfter = (name: string | null, given: string | null | undefined): string | null =>
  visibleName(given ?? name);

/** The instants of a ban's or a closing's switches, once it is as `wanted`. */
export function switched(switches: number[], wanted: boolean | null | undefined, now: number): number[] {
  if ((wanted ?? isOn(switches)) === isOn(switches)) return switches;
  return [...switches.slice(switches.length < KEPT_SWITCHES ? 0 : 2), now];
}
