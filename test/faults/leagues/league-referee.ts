// Holds every answer about a league against the heads that were committed, and against ratings that are computed afresh.
import { isDeepStrictEqual } from 'node:util';
import { asAnswered, standingsFrom } from '../../support/glicko.ts';
import { EPOCH } from '../harness/instance.ts';
import { demand } from './demand.ts';
import { newOwnerNotes, OPERATOR_KEY, ownersReferee } from './owners.ts';

/** A result without what an erasure takes from it, or a void adds. */
const lasting = ({ voidedAfter, ...result }) => ({
  ...result,
  users: result.users.map(({ id, name, ...rest }) => rest),
});

const subsetsOf = (all) => all.reduce((subsets, each) => subsets.flatMap((some) => [some, [...some, each]]), [[]]);

export const newLeagueNotes = () => ({
  ends: new Map(),
  begun: new Set(),
  results: [],
  tables: [],
  ...newOwnerNotes(),
});

export function leagueReferee(notes, { now, erasedIds }) {
  const { ends, begun, results, tables, voids } = notes;
  const owners = ownersReferee(notes, ends);
  const recordedBefore = (time) => [...ends].flatMap(([id, { recordedAt }]) => (recordedAt < time ? id : []));

  function judgeResults(visit, list) {
    const games = list.map(({ game }) => game);
    demand(new Set(games).size === games.length, 'A game has two results.', games);
    demand(
      recordedBefore(visit.at).every((id) => games.includes(id)),
      'A game that had ended is not in the results.',
    );
    // A void that is made during the read may be missed, but it comes after every result that is read.
    const { changes } = standingsFrom(list);
    for (const [at, result] of list.entries()) {
      demand(result.number === at + 1, 'The numbers have a gap.', result);
      results[at] ??= lasting(result);
      demand(isDeepStrictEqual(results[at], lasting(result)), 'A result has changed.', results[at], result);
      owners.judgeVoid(visit, result);
      judgeResult(result, changes.get(result.number));
    }
    const numberOf = (id) => games.indexOf(id) + 1 || Infinity;
    for (const id of games) {
      const late = ends.get(id).after.filter((earlier) => numberOf(earlier) > numberOf(id));
      demand(late.length === 0, 'A game is numbered before one that had ended earlier.', games, late);
    }
  }

  function judgeResult(result, ratings) {
    const end = ends.get(result.game);
    demand(end, 'A game that has not ended has a result.', result);
    const { winner, endedBy, endedAt, moveCount, users } = result;
    const given = { winner, endedBy, endedAt, moveCount, isRated: [null, 'banned'].includes(result.unrated) };
    demand(isDeepStrictEqual(given, end.result), 'A result is not how its game ended.', end.result, result);
    const mayBeBanned = end.users.some((id) => owners.mayBe(id, true, end.at));
    const mayBeFree = end.users.every((id) => owners.mayBe(id, false, end.at));
    demand(
      result.unrated !== 'banned' || mayBeBanned,
      'A game is unrated for a ban that did not hold at its end.',
      result,
    );
    demand(result.unrated || mayBeFree, 'A game that ended during a ban is rated.', result);
    const isOwn = ({ id }, at) => id === end.users[at] || (id === null && erasedIds().includes(end.users[at]));
    demand(users.length === end.users.length && users.every(isOwn), 'A result has the wrong users.', result);
    const rated = users.map(({ before, after }) => [before, after]);
    demand(
      !ratings || isDeepStrictEqual(rated, ratings),
      'A rating does not follow from the results.',
      ratings,
      result,
    );
  }

  /** Each standing must be that of some moment since the read began. A user who moved meanwhile may be missing. */
  function judgeTable({ at: from, endedAt: to, standings }) {
    const seenVoids = [...voids].filter(([, { at }]) => at < from);
    const first = Math.max(
      results.findLastIndex(({ game }) => recordedBefore(from).includes(game)) + 1,
      ...seenVoids.map(([, { after }]) => after),
    );
    const userOf = new Map(
      results.flatMap((each) => each.users.map((user, at) => [user.member, ends.get(each.game).users[at]])),
    );
    /** Of the voids that came after the last of so many results, any may still be to come. */
    function tablesAfter(count) {
      const open = [...voids].flatMap(([number, { after, at }]) => (after === count && at > from ? number : []));
      return subsetsOf(open).map((toCome) => {
        const voidedAfter = (number) => (toCome.includes(number) ? null : voids.get(number)?.after);
        const known = results.slice(0, count).map((each) => ({ ...each, voidedAfter: voidedAfter(each.number) }));
        return [...standingsFrom(known).members].map(([tag, own]) => ({ ...asAnswered(own), id: userOf.get(tag) }));
      });
    }
    const moments = Array.from({ length: results.length - first + 1 }, (_, more) => tablesAfter(first + more)).flat();
    const has = (table, standing) => table.some((each) => isDeepStrictEqual(each, standing));
    const shown = standings.map(({ rank, name, ...standing }) => standing);

    for (const [at, standing] of shown.entries()) {
      demand(has(moments.flat(), standing), 'A standing does not follow from the results.', standing, moments);
      demand(owners.mayBe(standing.id, false, from, to), 'A banned user is in the standings.', standing);
      const rank = shown.filter(({ rating }) => rating > standing.rating).length + 1;
      demand(standings[at].rank === rank && rank <= at + 1, 'The standings are out of order.', standings);
    }
    const staying = shown.filter(({ id }) => !erasedIds().includes(id));
    demand(new Set(staying.map(({ id }) => id)).size === staying.length, 'A user is listed twice.', standings);
    const mayBeGone = ({ id }) => erasedIds().includes(id) || owners.mayBe(id, true, from, to);
    const still = moments[0].filter((each) => moments.every((table) => has(table, each)) && !mayBeGone(each));
    demand(
      still.every((standing) => has(shown, standing)),
      'A user is missing from the standings.',
      standings,
    );
  }

  /** The lists that are read only when the race is over. */
  async function judgeLists(league, list) {
    const own = league.as({ key: OPERATOR_KEY });
    const games = (await own.games()).map(({ id }) => id).sort();
    const underWay = [...begun].filter((id) => !ends.has(id)).sort();
    demand(isDeepStrictEqual(games, underWay), 'The games under way are not those that are listed.', underWay, games);
    const played = list.filter(({ unrated }) => unrated !== 'cancelled').reverse();
    for (const id of new Set(played.flatMap(({ users }) => users.flatMap((user) => user.id ?? [])))) {
      const wanted = played.filter(({ users }) => users.some((user) => user.id === id));
      demand(isDeepStrictEqual(await own.history(`?user=${id}`), wanted), "A user's history lacks a result.", id);
    }
  }

  return {
    begin(visit) {
      notes.isRun ||= visit.method === 'PATCH';
      owners.begin(visit);
    },

    written(game, visit) {
      const { id, winner, endedBy, moveCount, seats } = game;
      if (!game.awaited) begun.add(id);
      if (!endedBy || ends.has(id)) return;
      const users = [1, 2].flatMap((player) => seats[player]?.user?.id ?? []);
      const isRated = endedBy !== 'cancelled' && new Set(users).size === 2 && moveCount - game.options.opening >= 2;
      const result = { winner, endedBy, endedAt: new Date(game.endedAt).toISOString(), moveCount, isRated };
      const recordedAt = now();
      // A loss on time has the deadline as its end, however late it is recorded.
      const [at, after] = endedBy === 'timeout' ? [game.endedAt - EPOCH, []] : [recordedAt, recordedBefore(visit.at)];
      ends.set(id, { users, at, recordedAt, after, result });
    },

    answered(visit, status, body) {
      owners.answered(visit, status, body);
      if (visit.path === '/v1/results') judgeResults(visit, body.results);
      if (body.standings) tables.push({ ...visit, standings: body.standings });
    },

    /** When the actors are done. The standings are judged only now, against the results that came of the race. */
    async judge(league) {
      const list = await league.results();
      await league.standings('?limit=100');
      for (const table of tables.splice(0)) judgeTable(table);
      if (!notes.isRun) return;
      await judgeLists(league, list);
      await owners.judge(league, now(), erasedIds());
    },
  };
}
