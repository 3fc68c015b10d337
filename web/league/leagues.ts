// The leagues that this browser is a member of, and what the API has about them.
import { newLeagueKey, type Result } from '../../client/index.ts';
import type { ResultList, StandingList } from '../../core/contract/answers.ts';
import { MAX_LISTED } from '../../core/contract/limits.ts';
import { client } from '../server.ts';
import { keep, type League, ME, recall, recallAll } from '../storage.ts';

export const knownLeagues = (): [id: string, league: League][] =>
  recallAll('league').sort(([, a], [, b]) => a.name.localeCompare(b.name, 'en', { numeric: true }));

export const leagueKeyOf = (id: string | null): string | undefined => (id ? recall(id, 'league')?.key : undefined);

const resultsAfter = (key: string, after: number, signal: AbortSignal): Promise<ResultList> =>
  client.request('GET /v1/results', { query: { after }, headers: { 'league-key': key }, signal });

/** The server is asked, because a browser can't hash on a plain-http origin. */
const idOf = async (key: string, signal: AbortSignal): Promise<string> =>
  (await resultsAfter(key, 0, signal)).league.id;

function remember(id: string, key: string): void {
  const names = knownLeagues().map(([, { name }]) => name);
  let number = 1;
  while (names.includes(`League ${number}`)) number++;
  keep(id, 'league', recall(id, 'league') ?? { key, name: `League ${number}` });
}

/** Gives its id. */
export async function startLeague(signal: AbortSignal): Promise<string> {
  const key = newLeagueKey();
  const id = await idOf(key, signal);
  remember(id, key);
  return id;
}

/** Returns false if this is not the league's key. One that is cut short would be another league's. */
export async function joinLeague(id: string, key: string, signal: AbortSignal): Promise<boolean> {
  const fits = /^.{32,128}$/.test(key) && (await idOf(key, signal)) === id;
  if (fits) remember(id, key);
  return fits;
}

export const standingsOf = (id: string, signal: AbortSignal): Promise<StandingList> =>
  client.request('GET /v1/leagues/{id}/standings', {
    params: { id },
    query: { limit: MAX_LISTED },
    headers: { 'user-key': recall(ME, 'userKey') },
    signal,
  });

export const LATEST_RESULTS = 20;

/**
 * The newest results first. The API lists them from the oldest, so the end is found by doubling and then halving.
 * It is remembered, and the next time one request is usually enough.
 */
export async function latestResults(id: string, key: string, signal: AbortSignal): Promise<Result[]> {
  let before = 0;
  let past = Infinity;
  let stride = MAX_LISTED / 2;
  for (let after = Math.max((recall(id, 'lastResult') ?? 0) - LATEST_RESULTS, 0); ; ) {
    const { results, next } = await resultsAfter(key, after, signal);
    const last = results.at(-1)?.number;
    if (next !== null) before = next;
    else if (last !== undefined) {
      const from = Math.max(last - LATEST_RESULTS, 0);
      const found =
        results.length < LATEST_RESULTS && from < after ? (await resultsAfter(key, from, signal)).results : results;
      // Counted from the oldest that is shown, because a restore makes the numbers jump.
      keep(id, 'lastResult', (found.slice(-LATEST_RESULTS)[0]?.number ?? 1) - 1 + LATEST_RESULTS);
      return found.reverse();
    } else if (after <= before) return [];
    else past = after;
    stride *= 2;
    after = past === Infinity ? before + stride : Math.max(Math.floor((before + past) / 2), before);
  }
}
