// The part of a league's referee that follows its owner's requests. It knows only what was asked and answered, and when.
import { idFor } from '../../support/leagues.ts';
import { demand } from './demand.ts';

export const OPERATOR_KEY = 'operator-'.padEnd(32, '0');

export const newOwnerNotes = () => ({ switches: [], voids: new Map(), claimants: new Set(), claims: new Map() });

export function ownersReferee({ switches, voids, claimants, claims }, ends) {
  /**
   * Whether a user's ban, or `closed`, may have been `value` at some time from `from` to `to`. A request that got no answer
   * may take effect at any time, until a later one has been confirmed.
   */
  function mayBe(what, value, from, to = from) {
    const own = switches.filter((each) => each.what === what);
    const isUndone = ({ endedAt }) =>
      own.some((later) => later.isConfirmed && later.value !== value && later.at > endedAt && later.endedAt < from);
    const first = { value: false, at: -1, endedAt: -1 };
    return [first, ...own].some((each) => each.value === value && each.at < to && !isUndone(each));
  }

  function judgeVoid(visit, { number, voidedAfter }) {
    const known = voids.get(number);
    if (voidedAfter === null) return demand(!(known?.at < visit.at), 'A void has been undone.', number);
    demand((known?.after ?? voidedAfter) === voidedAfter, 'A result has been voided twice.', number);
    voids.set(number, known ?? { after: voidedAfter, at: visit.endedAt });
  }

  function judgeOwner({ user, body, isClaim }, { owner }) {
    const isOperator = user === idFor(OPERATOR_KEY, 'user');
    demand(isOperator || owner === (body.owner ?? user), 'Someone who is not the owner has changed the league.');
    if (isClaim) demand(claimants.add(user).size === 1, 'Two users have claimed the league.');
  }

  function judgeSeat({ user, at, endedAt }, status, { code }) {
    if (code === 'banned') demand(mayBe(user, true, at, endedAt), 'A user is refused, though their ban was lifted.');
    else if (status === 201) demand(mayBe(user, false, at, endedAt), 'A banned user has been seated.');
    const madeMember = (end) =>
      end.users.includes(user) && end.at < at && end.result.endedBy !== 'cancelled' && !mayBe('closed', true, end.at);
    if (code === 'league_closed') demand(![...ends.values()].some(madeMember), 'A member has been shut out.');
  }

  return {
    mayBe,
    judgeVoid,

    begin(visit) {
      const { method, path, user, body, at } = visit;
      if (method !== 'PATCH') return;
      const member = path.split('/members/')[1];
      const value = member ? body.banned : body.closed;
      if (value !== undefined) switches.push(Object.assign(visit, { what: member ?? 'closed', value }));
      if (visit.isClaim && !claims.has(user)) claims.set(user, at);
    },

    answered(visit, status, body) {
      if (visit.path === '/v1/games') judgeSeat(visit, status, body);
      if (status >= 400) return;
      visit.isConfirmed = true;
      if (visit.method === 'PUT') judgeVoid(visit, body);
      if (visit.method === 'PATCH' && 'owner' in body) judgeOwner(visit, body);
    },

    /** When the actors are done, and every deadline has been noticed. */
    async judge(league, now, erasedIds) {
      const { owner, closed, voided } = await league.read();
      demand(voided === voids.size, 'The league counts its voids wrongly.', voided);
      demand(mayBe('closed', closed, now), 'The league is not as it was last set.');
      const isLate = (id) => [...ends.values()].some(({ at }) => at < claims.get(id));
      demand(![...claimants].some(isLate), 'A league has been claimed after a game had ended.');
      demand(owner || [...claimants].every((id) => erasedIds.includes(id)), 'A claim has been lost.');
      for (const { id, banned } of await league.as({ key: OPERATOR_KEY }).members()) {
        demand(mayBe(id, banned, now), banned ? 'A lifted ban has come back.' : 'A ban has been lost.', id);
        demand(!banned || id !== owner, 'The owner is banned.');
      }
    },
  };
}
