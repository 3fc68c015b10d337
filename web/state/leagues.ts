// The leagues that this browser is a member of, and their names.
import { signal } from '@preact/signals';
import { type League, newLeagueKey } from '../../client/index.ts';
import { SECRET_KEY } from '../../core/contract/limits.ts';
import { notify } from './notices.ts';
import { client, ifProblem, withCreateKey } from './server.ts';
import { keep, type Membership, recall, recallAll, userKey } from './storage.ts';

export const knownLeagues = (): [id: string, league: Membership][] =>
  recallAll('league').sort(([, a], [, b]) => a.name.localeCompare(b.name, 'en', { numeric: true }));

export const keysOf = (leagues: readonly string[]): string[] =>
  leagues.flatMap((id) => recall(id, 'league')?.key ?? []);

/** What their owners call them. */
const names = signal<Readonly<Record<string, string | null>>>({});
const asked = new Set<string>();

export const leagueName = (id: string): string | undefined => names.value[id] ?? recall(id, 'league')?.name;

export async function readLeague(id: string, signal?: AbortSignal): Promise<League> {
  const league = await client.league(id, { signal });
  const known = recall(id, 'league');
  names.value = { ...names.value, [id]: league.name };
  if (known && league.name) keep(id, 'league', { ...known, name: league.name });
  return league;
}

/** Asks for each name once in a tab's life. */
export function learnNames(ids: readonly string[]): void {
  for (const id of ids.filter((each) => !asked.has(each))) {
    asked.add(id);
    readLeague(id).catch((error) => ifProblem(error) && asked.delete(id));
  }
}

/** The server is asked, because a browser can't hash on a plain-http origin. */
const idOf = async (key: string, signal: AbortSignal): Promise<string> =>
  (await client.request('GET /v1/results', { query: { limit: 1 }, headers: { 'league-key': key }, signal })).league.id;

function unusedName(): string {
  const used = knownLeagues().map(([, { name }]) => name);
  let number = 1;
  while (used.includes(`League ${number}`)) number++;
  return `League ${number}`;
}

/** This browser's user becomes its owner, before anyone else can have the key. Gives its id. */
export async function startLeague(signal: AbortSignal): Promise<string> {
  const key = newLeagueKey();
  const id = await idOf(key, signal);
  const name = unusedName();
  await withCreateKey().updateLeague(id, { name }, { leagueKey: key, userKey: userKey(), signal });
  keep(id, 'league', { key, name });
  return id;
}

/** The address bar loses a link's key at once, so it is kept until the server has been asked about it. */
export function noteOfferedKey(id: string, offer: Membership): void {
  if (!recall(id, 'league')) keep(id, 'offered', offer);
}

/** Makes this browser a member wherever a link has offered the league's key. One that is cut short would be another league's. */
export async function checkOfferedKeys(signal: AbortSignal): Promise<void> {
  for (const [id, { key, name }] of recallAll('offered')) {
    const fits = SECRET_KEY.test(key) && (await idOf(key, signal)) === id;
    keep(id, 'offered', undefined);
    if (fits) keep(id, 'league', { key, name: name || unusedName() });
    else notify('This link is cut short, so it shows only the standings. To play, ask for it again.', { stays: true });
  }
}
