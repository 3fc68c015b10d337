// What a league has about a user is in two items: the member, which results write, and the role, which the owner does.
import * as v from 'valibot';
import { isExpired } from '../../../core/rules/game.ts';
import { Role } from '../formats/format-4.ts';
import { asJson, Member, type Standing } from '../formats/league.ts';
import { Count, checked } from '../formats/packing.ts';
import type { Item, Table } from '../table.ts';
import { keyIn, memberKey, membershipsOf, partitionOf, roleKey, rolesOf, rowKey } from './keys.ts';

export interface Person extends Member {
  /** That of the batch that wrote the member, or 0. */
  readonly version: number;
  /** The sort key of the row that was written with the member. */
  readonly row?: string;
  /** Whether the stored member has a standing that never expires. So does the note by which an erasure finds it. */
  readonly isKept?: boolean;
  /** Whether each of their results was cancelled, or came while the league was closed. */
  readonly isOutsider?: boolean;
  readonly role?: Role;
}

/** A league with no `settings` has no roles, which halves the reads. */
interface WithRoles {
  readonly settings: unknown;
}

export interface People {
  /** A user of whom the league has nothing is a person too, with no standing. */
  one(key: string, league: WithRoles): Promise<Person>;
  /** By key. */
  each(keys: readonly string[], league: WithRoles): Promise<Map<string, Person>>;
  /** In the falling order of their keys. */
  list(limit: number, below?: string): Promise<Person[]>;
}

const MemberItem = v.object({ member: asJson(Member), version: Count, outsider: v.optional(v.literal(1)) });
const RoleItem = v.object({ role: asJson(Role) });

export const unknownPerson = (key: string): Person => ({ key, standing: null, expiresAt: null, version: 0 });

/** Only a user with a rated game is in the table. */
export const isListed = (standing: Standing | null | undefined): standing is Standing =>
  !!standing && standing.won + standing.drawn + standing.lost > 0;

/** `null` for a user who has no result, has been erased, or has expired. */
export const standingAt = (person: Person | undefined, time: number): Standing | null =>
  person && !isExpired(person, time) ? person.standing : null;

export const isMember = (person: Person, now: number): boolean =>
  person.role?.isNamed || (standingAt(person, now) !== null && !person.isOutsider);

/** For a list of the instants at which something was switched on, off, on again and so on. */
export const isOn = (switches: readonly number[] = []): boolean => switches.length % 2 === 1;

export const isBanned = ({ role }: Pick<Person, 'role'>): boolean => isOn(role?.bans);

function peopleAmong(items: readonly (Item | undefined)[]): Map<string, Person> {
  const people = new Map<string, Person>();
  const add = (key: string, part: Partial<Person>): unknown =>
    people.set(key, { ...unknownPerson(key), ...people.get(key), ...part });
  for (const item of items) {
    if (item?.sk.startsWith(roleKey(''))) {
      const { role } = checked(RoleItem, item, 'role');
      add(role.key, { role });
    } else if (item) {
      const { member, version, outsider } = checked(MemberItem, item, 'member');
      const row = isListed(member.standing) ? rowKey(member.standing, version) : undefined;
      const isKept = member.standing !== null && member.expiresAt === null;
      add(member.key, { ...member, version, row, isKept, isOutsider: outsider === 1 });
    }
  }
  return people;
}

export function peopleIn(table: Table, league: string): People {
  const each: People['each'] = async (keys, { settings }) => {
    const sortKeys = [...new Set(keys)].flatMap((key) => (settings ? [memberKey(key), roleKey(key)] : memberKey(key)));
    const wanted = sortKeys.map((sk) => keyIn(league, sk));
    const calls = [];
    while (wanted.length > 0) calls.push(table.getEach(wanted.splice(0, 100)));
    return peopleAmong((await Promise.all(calls)).flat());
  };
  return {
    each,
    one: async (key, state) => (await each([key], state)).get(key) ?? unknownPerson(key),
    async list(limit, below = '~') {
      // One more, because the range includes `below` itself.
      const range = (keyOf: (key: string) => string): Promise<Item[]> =>
        table.getRange(partitionOf(league), keyOf(''), keyOf(below), { limit: limit + 1 });
      const people = peopleAmong((await Promise.all([memberKey, roleKey].map(range))).flat());
      people.delete(below);
      return [...people.values()].sort((a, b) => (a.key < b.key ? 1 : -1)).slice(0, limit);
    },
  };
}

/** The ids of the leagues in which this member key has a standing or a role. */
export async function leaguesOf(table: Table, key: string): Promise<string[]> {
  const notes = await Promise.all([membershipsOf(key), rolesOf(key)].map((pk) => table.getRange(pk, '!', '~')));
  return [...new Set(notes.flat().flatMap(({ sk, erased }) => (erased ? [] : sk)))];
}
