import { expect } from 'vitest';
import { methodsOf, routeKey, routeKeys, routes } from '../../core/contract/routes.ts';
import { apiAt } from '../support/api.ts';
import { newUser, ownedLeague } from '../support/leagues.ts';

/** The entry of the route table that a request is for, and its path parameters. */
export function matchRoute(method, pathname) {
  for (const route of Object.values(routes)) {
    const match = pathname.match(`^${route.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    if (match && methodsOf(route).includes(method)) return { route: { ...route, method }, parameters: match.groups };
  }
  throw new Error(`No route for ${method} ${pathname}`);
}

/** Uses every route of the API's own stack, and fails if the route table has one that it left out. */
export async function tour(url, send = fetch) {
  const visited = new Set();
  const visit = (target, init = {}) => {
    visited.add(routeKey(matchRoute(init.method ?? 'GET', new URL(target).pathname).route));
    return send(target, init);
  };
  const api = apiAt(url, visit);
  const moves = [
    [0, 0],
    [2, 0],
    [1, 1],
    [2, 1],
    [2, 2],
  ];
  expect((await api.call('POST', '/v1/judge', { body: { moves } })).body.verdict).toBe('A');

  const key = crypto.randomUUID();
  const user = crypto.randomUUID();
  const game = await api.create({ opponent: 'invite' }, key, user);
  expect((await api.create({ opponent: 'invite' }, key, user)).id).toBe(game.id);
  expect((await game.join()).status).toBe(201);
  const receipts = await game.play(moves);
  expect(receipts.map(({ winner }) => winner)).toEqual([0, 0, 0, 0, 1]);
  expect(await game.move(5, 2, 2)).toMatchObject({ status: 200, body: receipts[4] });
  expect(await game.move(6, 0, 1)).toMatchObject({ status: 409, body: { code: 'game_over' } });

  const read = await api.call('GET', game.path);
  expect(read.body.board).toEqual(['X..', '.X.', 'OOX']);
  const unchanged = await api.call('GET', game.path, { headers: { 'if-none-match': read.headers.get('etag') } });
  expect(unchanged.status).toBe(304);
  expect(await game.history('?after=3&limit=1')).toEqual({
    moves: [{ number: 4, row: 2, col: 1, player: 2 }],
    next: 4,
  });
  const next = api.gameOf((await game.rematch(1)).body);
  expect((await next.accept(2)).body.status).toBe('waiting');
  expect((await next.cancel(2)).body.endedBy).toBe('cancelled');
  expect((await api.list(user, '?status=ended')).games).toHaveLength(2);
  expect((await api.call('POST', '/v1/hint', { body: { moves: [[0, 0]] } })).body).toMatchObject({ row: 1, col: 1 });

  const large = await api.create({ size: 10_000 });
  await large.play([
    [9999, 9999],
    [0, 0],
  ]);
  expect((await large.draw(1, 2)).body.drawOffer).toBe(1);
  expect((await large.resign(1)).body).toMatchObject({ winner: 2, endedBy: 'resignation' });

  const { key: league, id: leagueId, owner, read: readLeague } = await ownedLeague(api, { key: user });
  const { key: member, id: memberId } = newUser();
  const rated = await api.create({ opponent: 'invite' }, undefined, member, league);
  await rated.join(undefined, crypto.randomUUID());
  expect(await owner.games()).toMatchObject([{ id: rated.id }]);
  await rated.play(moves);
  expect((await api.results(league)).results).toMatchObject([{ number: 1, game: rated.id, unrated: null }]);
  expect((await owner.member({ id: memberId }, { name: 'given' })).body.name).toBe('given');
  expect(await owner.members()).toHaveLength(2);
  expect((await api.erase(member)).body).toEqual({ done: true });
  expect((await api.standings(rated.created.league)).standings).toMatchObject([{ rank: 1, rating: 1338 }]);
  expect((await owner.void(1)).body).toEqual((await owner.history())[0]);
  expect((await readLeague()).voided).toBe(1);
  // A default deployment has no operator.
  for (const request of ['GET /games', 'HEAD /games', 'DELETE ']) {
    const [method, suffix] = request.split(' ');
    expect((await api.call(method, `/v1/users/${memberId}${suffix}`, { user })).status).toBe(403);
  }

  const picture = await visit(`${url}${large.path}/board.png`);
  expect(Buffer.from(await picture.arrayBuffer()).toString('latin1', 0, 4)).toBe('\x89PNG');
  expect(await (await visit(`${url}${game.path}/record.sgf`)).text()).toContain('RE[B+]');

  expect((await api.call('GET', '/v1/openapi.json')).body.openapi).toMatch(/^3\.1/);
  expect(await (await visit(`${url}/`)).text()).toMatch(/^<!doctype html>/i);
  expect(await (await visit(`${url}/%23game=${game.id}`)).text()).toMatch(/^<!doctype html>/i);

  const ofGame = ['', '/moves', '/board.png', '/record.sgf'].map((suffix) => game.path + suffix);
  const ofLeague = ['', '/standings', '/members', '/results', '/games'].map(
    (suffix) => `/v1/leagues/${leagueId}${suffix}`,
  );
  const ofPeople = ['/v1/me/games', '/v1/results', ...ofLeague];
  for (const path of ['/', '/%23', '/v1/openapi.json', ...ofGame, ...ofPeople]) {
    expect((await api.call('HEAD', path, { user, league })).status, path).toBe(200);
  }

  const ownRoutes = Object.values(routes).filter(({ servedBy }) => servedBy !== 'live');
  expect([...visited].sort()).toEqual(ownRoutes.flatMap(routeKeys).sort());
  return { game, key, user };
}
