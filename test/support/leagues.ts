// People, and the games that they play in a league.
import { createHmac } from 'node:crypto';

/** The public id of a user or a league, as the docs say that it is derived. */
export const idFor = (key, kind) => createHmac('sha256', key).update(kind).digest().toString('base64url', 0, 16);

export function newUser(name = null) {
  const key = crypto.randomUUID();
  return { key, id: idFor(key, 'user'), name };
}

/** The fewest that make a game count for ratings. */
export const TWO_MOVES = [
  [0, 0],
  [1, 1],
];

export function newLeague(api, key = crypto.randomUUID()) {
  const id = idFor(key, 'league');
  const invite = (host, options, createKey = undefined) =>
    api.create({ opponent: 'invite', name: host.name, ...options }, createKey, host.key, key);

  async function start(host, guest, options) {
    const game = await invite(host, options);
    await game.join(undefined, guest.key, guest.name);
    await game.play(TWO_MOVES);
    return game;
  }

  /** `winner` is 1 for the host, 2 for the guest, and 0 for a draw. */
  async function play(host, guest, winner = 1, options = undefined) {
    const game = await start(host, guest, options);
    if (winner) await game.resign(3 - winner);
    else for (const player of [1, 2]) await game.draw(player, 2);
    return game;
  }

  /** The league's own routes, called by `user`. Changes resolve to whole answers, and lists to their first page. */
  function as(user) {
    const call = (method, path, more) => api.call(method, `/v1/leagues/${id}${path}`, { user: user.key, ...more });
    const list =
      (name) =>
      async (query = '') =>
        (await call('GET', `/${name}${query}`)).body[name];
    return {
      call,
      claim: (body = {}) => call('PATCH', '', { body, league: key }),
      set: (body) => call('PATCH', '', { body }),
      member: (member, body = {}) => call('PATCH', `/members/${member.id}`, { body }),
      void: (number) => call('PUT', `/results/${number}/void`),
      members: list('members'),
      history: list('results'),
      games: list('games'),
    };
  }

  return {
    ...{ id, key, invite, start, play, as },
    read: async () => (await api.call('GET', `/v1/leagues/${id}`)).body,
    results: async (query) => (await api.results(key, query)).results,
    standings: async (query) => (await api.standings(id, query)).standings,
    me: async (user) => (await api.standings(id, '', user.key)).me,
  };
}

/** A league that a new user has claimed. `owner` calls its routes as that user, who is `owner.user`. */
export async function ownedLeague(api, user = newUser(), key = undefined) {
  const league = newLeague(api, key);
  const { status, text } = await league.as(user).claim();
  if (status !== 200) throw new Error(`A claim got ${status}: ${text}`);
  return { ...league, owner: { ...league.as(user), user } };
}

/** For games in all of these leagues. Its `id` and its lists mean nothing. */
export const inAllOf = (api, ...leagues) => newLeague(api, leagues.map(({ key }) => key).join());

/** Every page of a list, from its first. */
export async function everyPage(read) {
  const pages = [(await read('')).body];
  while (pages.at(-1).next !== null) pages.push((await read(`&after=${pages.at(-1).next}`)).body);
  return pages;
}
