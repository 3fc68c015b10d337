// Every route, tried by every kind of caller.
import { describe, expect, test } from 'vitest';
import { apiRoutes } from '../../../core/contract/routes.ts';
import { newUser, ownedLeague } from '../../support/leagues.ts';
import { useServer } from '../../support/server.ts';

const CALLERS = ['nobody', 'player', 'holder', 'other owner', 'owner', 'operator'];

const ALL = (status) => CALLERS.map(() => status);

/** The status for each of `CALLERS`. Only the player has a seat's token, and only the holder the league's key. */
const STATUSES = {
  judge: ALL(200),
  hint: ALL(200),
  createGame: ALL(201),
  getGame: ALL(200),
  listMoves: ALL(200),
  getPicture: ALL(200),
  getRecord: ALL(200),
  getLive: ALL(200),
  getOpenApi: ALL(200),
  getPage: ALL(200),
  joinGame: ALL(401),
  playMove: [401, 201, 401, 401, 401, 401],
  resign: [401, 200, 401, 401, 401, 401],
  agreeDraw: [401, 200, 401, 401, 401, 401],
  accept: [401, 200, 401, 401, 401, 401],
  cancel: [401, 409, 401, 401, 401, 401],
  rematch: [401, 409, 401, 401, 401, 401],
  listGames: [401, 200, 200, 200, 200, 200],
  eraseUser: [401, 200, 200, 200, 200, 200],
  listResults: [401, 401, 200, 200, 401, 401],
  listStandings: ALL(200),
  getLeague: ALL(200),
  updateLeague: [401, 403, 403, 403, 200, 200],
  listMembers: [401, 403, 403, 403, 200, 200],
  updateMember: [401, 403, 403, 403, 200, 200],
  voidResult: [401, 403, 403, 403, 200, 200],
  listHistory: [401, 403, 200, 403, 200, 200],
  listLeagueGames: [401, 403, 200, 403, 200, 200],
  listUserGames: [401, 403, 403, 403, 403, 200],
  eraseAnyUser: [401, 403, 403, 403, 403, 200],
};

const BODIES = {
  judge: { moves: [] },
  hint: { moves: [] },
  playMove: { row: 2, col: 2 },
  joinGame: { invite: 'a guess' },
  updateLeague: { name: 'Taken' },
  updateMember: { banned: true },
};

const operator = newUser();
const server = useServer({ operator: operator.id });

async function newScene() {
  const [player, opponent, holder] = [newUser(), newUser(), newUser()];
  const league = await ownedLeague(server.api);
  const other = await ownedLeague(server.api);
  await league.play(player, opponent);
  const game = await league.start(player, opponent);
  const callers = [
    {},
    { 'user-key': player.key, authorization: `Bearer ${game.tokens[1]}` },
    { 'user-key': holder.key, 'league-key': league.key },
    { 'user-key': other.owner.user.key, 'league-key': other.key },
    { 'user-key': league.owner.user.key },
    { 'user-key': operator.key },
  ];
  const ids = { games: game.id, leagues: league.id, users: opponent.id, members: opponent.id };
  const values = { ...ids, moves: 3, draw: 2, results: 1 };
  const fill = (path) => path.replace(/(\w+)\/\{\w+\}/g, (_, kind) => `${kind}/${values[kind]}`);
  const state = () => Promise.all([league.read(), league.owner.members(), league.results(), game.read()]);
  return { league, player, opponent, callers, fill, state };
}

test.each(apiRoutes)(
  '%s answers each kind of caller as it should, and a refusal changes nothing',
  async (name, route) => {
    const { callers, fill, state } = await newScene();
    const statuses = [];
    for (const headers of callers) {
      const before = await state();
      const { status } = await fetch(server.url + fill(route.path), {
        method: route.method,
        headers: { ...headers, 'idempotency-key': crypto.randomUUID() },
        body: JSON.stringify(BODIES[name]),
      });
      statuses.push(status);
      if (status >= 400) expect(await state()).toEqual(before);
    }
    expect(statuses).toEqual(STATUSES[name]);
  },
);

test("a user may list their own results, and nobody else's", async () => {
  const { league, player, opponent } = await newScene();
  const status = async (user) => (await league.as(player).call('GET', `/results?user=${user.id}`)).status;
  expect([await status(player), await status(opponent)]).toEqual([200, 403]);
});

test("the league's key alone reads, and runs nothing", async () => {
  const { league, player } = await newScene();
  const status = async (...call) => (await league.as({}).call(...call, { league: league.key })).status;
  expect([await status('GET', '/results'), await status('GET', '/games')]).toEqual([200, 200]);
  const refused = [
    ['PATCH', ''],
    ['GET', '/members'],
    ['PATCH', `/members/${player.id}`],
    ['PUT', '/results/1/void'],
  ];
  for (const call of refused) expect(await status(...call)).toBe(403);
});

test("the operator lists a user's games with no secret in them, and erases that user", async () => {
  const { league, player } = await newScene();
  const waiting = await league.invite(player);
  const call = (method, path) => server.api.call(method, `/v1/users/${player.id}${path}`, { user: operator.key });
  const own = await server.api.list(player.key);
  expect((await call('GET', '/games')).body).toEqual({ ...own, games: own.games.map(({ game }) => ({ game })) });
  expect((await call('GET', '/games?status=ended')).body.games).toHaveLength(1);
  while (!(await call('DELETE', '')).body.done);
  expect(await waiting.read()).toMatchObject({ endedBy: 'cancelled', users: [], erased: true });
  expect(await league.me(player)).toBeNull();
});

describe('with no operator', () => {
  const plain = useServer();
  test('nobody is one', async () => {
    const { status, body } = await plain.api.call('GET', `/v1/users/${operator.id}/games`, { user: operator.key });
    expect([status, body.code]).toEqual([403, 'forbidden']);
  });
});
