// A league's table. Rows give the order, and the members give everything that is shown.

import type { Standing, StandingList } from '../../core/contract/answers.ts';
import { MAX_COUNTED_RANK } from '../../core/contract/limits.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { memberKeyFor, userIdFor } from '../kernel/secrets.ts';
import { settle } from '../kernel/settle.ts';
import type { Standing as StoredStanding } from '../store/formats/league.ts';
import { levelOf, placeOf } from '../store/leagues/keys.ts';
import type { LeagueStore, Row } from '../store/leagues/league.ts';
import type { League } from '../store/leagues/ledger.ts';
import { isBanned, isListed, type Person, standingAt } from '../store/leagues/people.ts';
import { unlessUnavailable } from '../store/table.ts';

const PROVISIONAL_DEVIATION = 110;

/** Each costs up to two read units, and each query one. A page that meets many rows of members who have gone is short. */
const MOST_ROWS = 120;

/** A league that has been settled as far as `version`. */
interface Reading extends League {
  readonly league: LeagueStore;
  readonly now: number;
}

export async function listStandings(
  context: Context,
  { params, query, headers }: Request<'listStandings'>,
): Promise<Answer> {
  const settled = await settle(context, params.id);
  const reading = { ...settled, league: context.store.league(params.id), now: context.now() };
  const userKey = headers['user-key'];
  const [page, me] = await Promise.all([
    pageOf(reading, query.limit, query.after),
    userKey ? standingOf(reading, memberKeyFor(userIdFor(userKey))) : null,
  ]);
  const list: StandingList = { standings: page.standings, me, next: page.next };
  return json(200, list);
}

/** `after` is "LEVEL.TAG.RANK.COUNT": where the page before ended, its last rank, and how many have been listed. */
async function pageOf(reading: Reading, limit: number, after?: string): Promise<Omit<StandingList, 'me'>> {
  const [lastLevel, tag, lastRank = 0, count = 0] = after?.split('.') ?? [];
  const found = new Map<string, StoredStanding>();
  let below = after && `${lastLevel}.${tag}`;
  let hasMore = true;
  for (let left = MOST_ROWS; hasMore && found.size < limit && left > 0; ) {
    const wanted = Math.min(limit - found.size, left);
    left -= wanted + 1;
    const rows = await reading.league.rows(wanted + 1, { below });
    const taken = rows.slice(0, wanted);
    for (const standing of await standingsAt(reading, taken)) found.set(standing.tag, standing);
    below = taken.at(-1)?.place;
    hasMore = rows.length > wanted;
  }

  let level = lastLevel;
  let rank = Number(lastRank);
  const standings = [...found.values()]
    .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1))
    .map((standing, index) => {
      if (levelOf(standing.rating) !== level) rank = Number(count) + index + 1;
      level = levelOf(standing.rating);
      return viewOf(standing, rank);
    });
  return { standings, next: hasMore ? `${below}.${rank}.${Number(count) + standings.length}` : null };
}

async function standingOf(reading: Reading, key: string): Promise<Standing | null> {
  const own = shownOf(await reading.league.people.one(key, reading), reading.now);
  if (!own) return null;

  const rows = await reading.league.rows(MAX_COUNTED_RANK, { above: levelOf(own.rating + 1) });
  if (rows.length === MAX_COUNTED_RANK) return viewOf(own, null);
  // Reading those members would cost a unit each. So a row that a late write has left counts, until a page deletes it.
  const ahead = rows.filter((row) => row.key !== key && (row.ttl ?? Infinity) * 1000 > reading.now);
  return viewOf(own, new Set(ahead.map((row) => row.key)).size + 1);
}

/** The standings that up to 100 rows lead to. A row that has been left behind, as by a late write, is deleted. */
async function standingsAt(reading: Reading, rows: readonly Row[]): Promise<StoredStanding[]> {
  const { league, version, now } = reading;
  const keys = rows.map(({ key }) => key);
  const people = await league.people.each(keys, reading);
  const dead: Row[] = [];
  const standings = rows.flatMap((row) => {
    const member = people.get(row.key);
    const standing = member && shownOf(member, now);
    if (!member || !standing) {
      // A newer row may be waiting for its member.
      if (row.version <= version) dead.push(row);
      return [];
    }
    if (row.version < member.version) dead.push(row);
    // A member that has moved since the league was settled may have no other row among those that were read.
    return placeOf(standing) === row.place || member.version > version ? standing : [];
  });
  await Promise.all(dead.map((row) => league.removeRow(row).catch(unlessUnavailable)));
  return standings;
}

/** Under the name that the owner gave them, if any. `null` for one who is not in the table. */
function shownOf(person: Person, now: number): StoredStanding | null {
  const standing = standingAt(person, now);
  return isListed(standing) && !isBanned(person) ? { ...standing, name: person.role?.name ?? standing.name } : null;
}

function viewOf(standing: StoredStanding, rank: number | null): Standing {
  const { id, name, change, won, drawn, lost, streak } = standing;
  const rating = Math.round(standing.rating);
  const deviation = Math.round(standing.deviation);
  const provisional = standing.deviation > PROVISIONAL_DEVIATION;
  return { rank, id, name, rating, deviation, provisional, change, won, drawn, lost, streak };
}
