// Passes each request and each write to the referees of the leagues that it concerns, and judges erasures.
import { decodeHead } from '../../../lambdas/store/formats/codec.ts';
import { idFor, newLeague } from '../../support/leagues.ts';
import { demand } from './demand.ts';
import { leagueReferee, newLeagueNotes } from './league-referee.ts';

export const [LEAGUE_KEY, SECOND_KEY] = ['league-', 'second-'].map((name) => name.padEnd(32, '0'));

const KEYS = new Map([LEAGUE_KEY, SECOND_KEY].map((key) => [idFor(key, 'league'), key]));

/** `notes` are plain data, so that each schedule can start from a copy. */
export function newReferee(elapsedMs, notes = { leagues: new Map(), erased: new Map(), named: new Map(), events: 0 }) {
  const { leagues, erased, named } = notes;
  /** No two events have the same time. */
  const now = () => elapsedMs() + ++notes.events / 1e6;
  const erasedIds = () => [...erased.keys()].map((key) => idFor(key, 'user'));

  function refereeOf(id) {
    if (!leagues.has(id)) leagues.set(id, newLeagueNotes());
    return leagueReferee(leagues.get(id), { now, erasedIds });
  }

  return {
    notes,

    begin({ method, target, headers, body }) {
      const [path] = target.split('?');
      const user = headers['user-key'] && idFor(headers['user-key'], 'user');
      const keys = headers['league-key']?.split(',') ?? [];
      const ids = path.startsWith('/v1/leagues') ? [path.split('/')[3]] : keys.map((key) => idFor(key, 'league'));
      const isClaim = method === 'PATCH' && keys.length > 0;
      const visit = { method, path, user, isClaim, body: JSON.parse(body ?? '{}'), at: now(), endedAt: Infinity };
      // A seat in two leagues may be refused by either.
      visit.league = ids.length === 1 ? ids[0] : undefined;
      if (method === 'DELETE' && !erased.has(headers['user-key'])) erased.set(headers['user-key'], visit.at);
      if (visit.league) refereeOf(visit.league).begin(visit);
      return visit;
    },

    written(item, visit) {
      const game = item.sk === 'head' && decodeHead(item).game;
      for (const id of game.leagues ?? []) refereeOf(id).written(game, visit);
    },

    /** With an answer or without. */
    end(visit) {
      visit.endedAt = now();
      if (visit.method === 'PATCH')
        named.set(visit.path.split('/members/')[1] ?? visit.body.owner ?? visit.user, now());
    },

    answered(visit, status, body) {
      demand(status < 500, `${visit.path} got ${status}.`);
      if (visit.league) refereeOf(visit.league).answered(visit, status, body);
    },

    async judge(api) {
      for (const id of leagues.keys()) await refereeOf(id).judge(newLeague(api, KEYS.get(id)));
    },

    /** A request may have been in flight during the erasure, or have named the user since. Erasing again must remove its trace. */
    async judgeErasures(api, items, hadFaults) {
      for (const [key, at] of erased) {
        const id = idFor(key, 'user');
        const traceOf = () => [...items.values()].filter((item) => JSON.stringify(item).includes(id));
        // Another's request that ends a game may retire this user's pointer to it after the erasure has passed.
        const isRetiredLate = traceOf().length > 0 && traceOf().every(({ sk }) => sk.startsWith('ended#'));
        if (hadFaults || isRetiredLate || named.get(id) > at) await api.erase(key);
        const [trace] = traceOf();
        demand(!trace, 'An erased user is still in the table.', trace);
        // A ban outlasts an erasure, so the answer to a create is judged too.
        if (named.has(id)) await api.call('POST', '/v1/games', { user: key, league: LEAGUE_KEY });
      }
      const left = [...items.values()].find(({ sk, batch }) => sk === 'league' && batch);
      demand(!left, "The league's own item still holds a batch.");
    },
  };
}
