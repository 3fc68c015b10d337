// Who belongs to a league, under what name, and who is banned.
import type { Member, MemberList } from '../../core/contract/answers.ts';
import { invalid } from '../../core/contract/parse.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { memberKeyFor } from '../kernel/secrets.ts';
import { settle } from '../kernel/settle.ts';
import { isBanned, isMember, type Person, standingAt } from '../store/leagues/people.ts';
import { requireOwner, visitorOf } from './access.ts';
import { changeLeague, nameAfter, roleOf, switched } from './change.ts';

/** Not all of them are members, so a page looks at more than it can show. */
const MOST_PEOPLE = 200;

export async function listMembers(context: Context, request: Request<'listMembers'>): Promise<Answer> {
  const { params, query } = request;
  const visitor = visitorOf(request);
  requireOwner(context, await settle(context, params.id), visitor);
  const now = context.now();
  const people = await context.store.league(params.id).people.list(MOST_PEOPLE, query.after);
  const members = people.filter((person) => isMember(person, now));
  const page = members.slice(0, query.limit);
  const last = members.length > query.limit ? page.at(-1) : people[MOST_PEOPLE - 1];
  const list: MemberList = { members: page.map((person) => viewOf(person, now)), next: last?.key ?? null };
  return json(200, list);
}

export async function updateMember(context: Context, request: Request<'updateMember'>): Promise<Answer> {
  const { params, body } = request;
  const visitor = visitorOf(request);
  const member = await changeLeague(context, params.id, async (league) => {
    requireOwner(context, league, visitor);
    if (body.banned && params.user === league.settings.owner) {
      throw invalid("The league's owner can't be banned. Give the league to another member first.");
    }
    const person = await context.store.league(params.id).people.one(memberKeyFor(params.user), league);
    const role = roleOf(person, params.user);
    const bans = switched(role.bans, body.banned, context.now());
    const name = nameAfter(role.name, body.name);
    const changed = { ...person, role: { ...role, isNamed: true, name, bans } };
    return { step: { people: [changed] }, answer: viewOf(changed, context.now()) };
  });
  return json(200, member);
}

function viewOf(person: Person, now: number): Member {
  const standing = standingAt(person, now);
  const id = person.role?.id ?? standing?.id ?? '';
  return { id, name: person.role?.name ?? standing?.name ?? null, banned: isBanned(person) };
}
