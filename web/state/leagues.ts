// The leagues that this browser is a member of, and what the API has about them.
import { type Game, newLeagueKey, type Result } from '../../client/index.ts';
import type { ResultPage, StandingList } from '../../core/contract/answers.ts';
import { MAX_LISTED, SECRET_KEY } from '../../core/contract/limits.ts';
import { seatsIn } from './games.ts';
import { notify } from './notices.ts';
import { client } from './server.ts';
import { keep, type League, ME, recall, recallAll } from './storage.ts';

export const knownLeagues = (): [id: string, league: League][] =>
  recallAll('league').sort(([, a], [, b]) => a.name.localeCompare(b.name, 'en', { numeric: true }));

export const keysOf = (leagues: readonly string[]): string[] =>
  leagues.flatMap((id) => recall(id, 'league')?.key ?? []);

/** The server is asked, because a browser can't hash on a plain-http origin. */
const idOf = async (key: string, signal: AbortSignal): Promise<string> =>
  (await client.request('GET /v1/results', { query: { limit: 1 }, headers: { 'league-key': key }, signal })).league.id;

function unusedName(): string {
  const names = knownLeagues().map(([, { name }]) => name);
  let number = 1;
  while (names.includes(`League ${number}`)) number++;
  return `League ${number}`;
}

/** Gives its id. */
export async function startLeague(signal: AbortSignal): Promise<string> {
  const key = newLeagueKey();
  const id = await idOf(key, signal);
  keep(id, 'league', { key, name: unusedName() });
  return id;
}

/** Makes this browser a member, if a link has offered the league's key. One that is cut short would be another league's. */
export async function checkOfferedKey(id: string, signal: AbortSignal): Promise<void> {
  const key = recall(id, 'offeredKey');
  if (key === undefined) return;
  const fits = SECRET_KEY.test(key) && (await idOf(key, signal)) === id;
  keep(id, 'offeredKey', undefined);
  if (fits) keep(id, 'league', recall(id, 'league') ?? { key, name: unusedName() });
  else notify('This link is cut short, so it shows only the standings. To play, ask for it again.', { stays: true });
}

const keysFor = (id: string) => ({ 'user-key': recall(ME, 'userKey'), 'league-key': recall(id, 'league')?.key });

export const standingsOf = (id: string, signal: AbortSignal): Promise<StandingList> =>
  client.request('GET /v1/leagues/{id}/standings', {
    params: { id },
    query: { limit: MAX_LISTED },
    headers: keysFor(id),
    signal,
  });

export const resultsOf = (
  id: string,
  query: { user?: string; after?: number },
  signal: AbortSignal,
): Promise<ResultPage> =>
  client.request('GET /v1/leagues/{id}/results', { params: { id }, query, headers: keysFor(id), signal });

/** A player needs no league's key for that. Once the end of a game has been seen, the results have it. */
export async function ownResult(game: Game, league: string, signal: AbortSignal): Promise<Result | undefined> {
  const user = game.users.find(({ player }) => seatsIn(game.id).includes(player))?.id;
  return user
    ? (await resultsOf(league, { user }, signal)).results.find((result) => result.game === game.id)
    : undefined;
}
