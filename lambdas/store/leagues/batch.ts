// One step of a league, from what was decided to the items that hold it.
import type { Batch, Result, Role } from '../formats/format-4.ts';
import type { Member } from '../formats/league.ts';
import { type Item, type Key, type Table, ttlOf } from '../table.ts';
import {
  historyKey,
  keyIn,
  markerKey,
  memberKey,
  membershipsOf,
  resultKey,
  roleKey,
  rolesOf,
  rowKey,
  SETTINGS_KEY,
  voidKey,
} from './keys.ts';
import { isBanned, isListed, type Person } from './people.ts';

export interface Step extends Partial<Pick<Batch, 'results' | 'dues' | 'settings' | 'voids'>> {
  /** As they are after it. Only a step with `settings` may change a role. */
  readonly people?: readonly Person[];
}

/**
 * DynamoDB deletes expired items days late and in any order. So an item that neutralises another, as a marker does a
 * due item, is kept this much longer.
 */
export const GUARD_MS = 30 * 24 * 60 * 60 * 1000;

/** The keys of some of a batch's members. They are not in it, so release 1.2 can finish a batch that no owner had a part in. */
export interface Beside {
  readonly outsiders: readonly string[];
  /** Those whose note for an erasure stays as it is. This only saves writes, so it is not stored. */
  readonly noted?: readonly string[];
}

export function batchOf({ people = [], ...step }: Step): { batch: Batch } & Beside {
  const members = people.filter(({ standing, expiresAt }) => standing || expiresAt);
  const roles = people.flatMap((person) => ((step.settings || isBanned(person)) && person.role) || []);
  const batch = {
    results: [],
    dues: [],
    ...step,
    members: members.map(({ key, standing, expiresAt }) => ({ key, standing, expiresAt })),
    oldRows: people.flatMap(({ row }) => row ?? []),
    roles: roles.length > 0 ? roles : undefined,
  };
  const outsiders = members.flatMap(({ key, isOutsider }) => (isOutsider ? key : []));
  return {
    batch,
    outsiders,
    noted: members.flatMap(({ key, isKept, expiresAt }) => (isKept && !expiresAt ? key : [])),
  };
}

/** Anyone may repeat this at any time, and its writes may land late. */
export async function copyBatch(
  table: Table,
  league: string,
  version: number,
  { results, members, dues, oldRows, settings, roles = [], voids = [] }: Batch,
  { outsiders, noted = [] }: Beside,
): Promise<void> {
  const at = (sk: string): Key => keyIn(league, sk);
  const overOlder = (item: Item): Promise<boolean> =>
    table.put({ ...item, version }, { is: 'absent_or_below', attribute: 'version', value: version });

  const addRow = async ({ key, standing, expiresAt }: Member): Promise<unknown> =>
    isListed(standing) &&
    !isBanned({ role: roles.find((role) => role.key === key) }) &&
    table.put({ ...at(rowKey(standing, version)), key, version, ttl: ttlOf(expiresAt) });

  function addResult(result: Result): Promise<unknown>[] {
    const tags = new Set(result.unrated === 'cancelled' ? [] : result.users.map(({ tag }) => tag));
    const keys = [resultKey(result.number), ...[...tags].map((tag) => historyKey(tag, result.number))];
    return keys.map((sk) => table.put({ ...at(sk), result: JSON.stringify(result), ttl: ttlOf(result.expiresAt) }));
  }

  function setMember(member: Member): Promise<unknown> {
    const outsider = outsiders.includes(member.key) ? 1 : null;
    const ttl = ttlOf(member.expiresAt);
    return overOlder({ ...at(memberKey(member.key)), member: JSON.stringify(member), outsider, ttl });
  }

  const setRole = (role: Role): Promise<unknown> =>
    overOlder({ ...at(roleKey(role.key)), role: JSON.stringify(role), ttl: ttlOf(role.expiresAt) });

  const noteForErasure = (pk: string, isThere: unknown, expiresAt: number | null): Promise<unknown> =>
    overOlder({ pk, sk: league, erased: isThere ? null : 1, ttl: ttlOf(expiresAt) });

  // A member's new row comes before the member, and the old one goes after, so a reader always finds one of them.
  await Promise.all([
    ...members.map(addRow),
    ...results.flatMap(addResult),
    ...voids.map(({ number, after }) => table.put({ ...at(voidKey(number)), after })),
    ...dues.map((due) => table.put({ ...at(markerKey(due)), ttl: due.ttl && due.ttl + GUARD_MS / 1000 })),
  ]);
  await Promise.all([
    ...members.map(setMember),
    ...roles.map(setRole),
    settings && overOlder({ ...at(SETTINGS_KEY), settings: JSON.stringify(settings) }),
  ]);
  await Promise.all([
    ...[...oldRows, ...dues.map(({ sk }) => sk)].map((sk) => table.delete(at(sk))),
    // An erasure goes by these, so they say "erased" only once the member and the role do.
    ...members
      .filter(({ key }) => !noted.includes(key))
      .map(({ key, standing, expiresAt }) => noteForErasure(membershipsOf(key), standing, expiresAt)),
    ...roles.map(({ key, id, expiresAt }) => noteForErasure(rolesOf(key), id, expiresAt)),
  ]);
}
