import { UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../../local/server.ts';
import { apiAt } from '../../support/api.ts';
import { intercepted, newProcess } from '../../support/in-process.ts';
import { newLeague } from '../../support/leagues.ts';
import { scanPages, useDynamoServer } from '../../support/server.ts';
import { giveAPast, twoUsers } from './past.ts';

const server = useDynamoServer();

async function wholeTable() {
  const items = [];
  for await (const { Items } of scanPages(server.dynamo)) items.push(Items);
  return JSON.stringify(items);
}

test('no item of the table has the id, the name or the labels afterwards', async () => {
  const [ada, ben] = twoUsers();
  const traces = await giveAPast(server.api, ada, ben);
  const before = await wholeTable();
  expect(traces.filter((trace) => before.includes(trace))).toEqual(traces);
  expect(await server.api.erase(ada.key)).toMatchObject({ status: 200, body: { done: true } });
  const after = await wholeTable();
  expect([...traces, ben.id, ben.name].filter((trace) => after.includes(trace))).toEqual([ben.id, ben.name]);
  for (const status of ['open', 'ended'])
    expect((await server.api.list(ada.key, `?status=${status}`)).games).toEqual([]);
});

test('open games end, the opponent gets the result, and the moves stay', async () => {
  const [ada, ben] = twoUsers();
  const league = newLeague(server.api);
  const pending = await league.start(ada, ben, { label: 'final' });
  const waiting = await server.api.create({ opponent: 'invite' }, undefined, ada.key);
  const alone = await server.api.create({}, undefined, ada.key);
  await server.api.erase(ada.key);

  expect(await pending.read()).toMatchObject({
    ...{ endedBy: 'resignation', winner: 2, erased: true, label: null, board: ['X..', '.O.', '...'] },
    users: [{ player: 2, id: ben.id, name: ben.name }],
  });
  expect(await waiting.read()).toMatchObject({ endedBy: 'cancelled', erased: true, users: [] });
  expect(await alone.read()).toMatchObject({ endedBy: 'resignation', winner: 2, users: [] });
  expect((await pending.rematch(2)).body.code).toBe('game_over');
  expect(await league.results()).toMatchObject([
    {
      unrated: null,
      users: [
        { id: null, name: null, after: 1338 },
        { id: ben.id, after: 1662 },
      ],
    },
  ]);
  expect(await league.standings()).toMatchObject([{ rank: 1, id: ben.id, rating: 1662 }]);
});

test('the key starts again with no past, and old results keep their member', async () => {
  const [ada, ben] = twoUsers();
  const league = newLeague(server.api);
  await league.play(ada, ben);
  const [first] = await league.results();
  for (const _ of [1, 2]) expect((await server.api.erase(ada.key)).body).toEqual({ done: true });
  await league.play(ada, ben);
  const [old, fresh] = await league.results();
  expect(old).toEqual({ ...first, users: [{ ...first.users[0], id: null, name: null }, first.users[1]] });
  expect(fresh.users).toMatchObject([{ id: ada.id, before: 1500 }, { before: 1338 }]);
  expect(fresh.users[0].member).not.toBe(old.users[0].member);
  expect((await league.me(ada)).won).toBe(1);
});

test.each([0, 1])(
  "repeating the request of erased seat %i brings nothing back, and the opponent's replays",
  async (at) => {
    const users = twoUsers();
    const keys = users.map(() => crypto.randomUUID());
    const searchKeys = users.map(() => crypto.randomUUID());
    const post = (seat, key, body) =>
      server.api.call('POST', '/v1/games', { key, user: users[seat].key, body: { ...body, name: users[seat].name } });
    const create = () => post(0, keys[0], { opponent: 'invite', label: 'final' });
    const game = server.api.gameOf((await create()).body);
    const seat = [create, () => game.join(keys[1], users[1].key, users[1].name)];
    const search = (each) => post(each, searchKeys[each], { opponent: 'anyone', pool: keys[0] });
    for (const request of [seat[1], () => search(0), () => search(1)]) await request();

    await server.api.erase(users[at].key);
    expect([(await seat[at]()).body.code, (await search(at)).body.code]).toEqual(['game_over', 'game_over']);
    expect([(await seat[1 - at]()).status, (await search(1 - at)).status]).toEqual([200, 200]);
    expect(await wholeTable()).not.toContain(users[at].id);
  },
);

test('an erasure that is short of time answers 202, and goes on when it is sent again', async () => {
  const [ada] = twoUsers();
  for (let count = 0; count < 25; count++) await server.api.create({}, undefined, ada.key);
  let time = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => time);
  const slow = intercepted(server.dynamo, (_, send) => {
    time += 30;
    return send();
  });
  const api = newProcess(slow);
  expect(await api.call('DELETE', '/v1/me', { user: ada.key })).toMatchObject({ status: 202, body: { done: false } });
  expect((await api.list(ada.key)).games).toHaveLength(5);
  expect(await api.erase(ada.key)).toMatchObject({ status: 200, body: { done: true } });
});

test("an unreadable head fails its own user's erasure, after the rest is erased, and spoils no league", async () => {
  const [ada, ben] = twoUsers();
  const [cy] = twoUsers();
  const league = newLeague(newProcess(server.dynamo));
  const good = await league.start(ada, cy);
  const bad = await league.play(ada, ben);
  await server.dynamo.client.send(
    new UpdateItemCommand({
      TableName: server.dynamo.tableName,
      Key: { pk: { S: `game#${bad.id}` }, sk: { S: 'head' } },
      AttributeUpdates: { format: { Value: { N: '99' } } },
    }),
  );
  const api = newProcess(server.dynamo);
  expect((await api.erase(ada.key)).status).toBe(500);
  expect((await good.read()).users).toMatchObject([{ id: cy.id }]);
  expect(await league.results()).toMatchObject([{ number: 1, game: good.id }]);
  expect((await api.erase(cy.key)).status).toBe(200);
});

test('a create that was in flight during an erasure is removed by the next', async () => {
  const [ada] = twoUsers();
  const held = intercepted(server.dynamo, async ({ input }, send) => {
    if (input.Item?.sk.S === 'head') await newProcess(server.dynamo).erase(ada.key);
    return send();
  });
  const game = await newProcess(held).create({ name: ada.name }, undefined, ada.key);
  expect((await game.read()).users).toHaveLength(2);
  await server.api.erase(ada.key);
  expect(await wholeTable()).not.toContain(ada.id);
});

test('a game is announced as ended once, and then as erased', async () => {
  const types = [];
  const { url, close } = await startServer({ onEvent: ({ type }) => types.push(type) });
  onTestFinished(close);
  const [ada] = twoUsers();
  await apiAt(url).create({}, undefined, ada.key);
  await apiAt(url).erase(ada.key);
  await expect.poll(() => types).toEqual(['game.turn', 'game.ended', 'game.erased']);
});

test('without a user key there is nobody to erase', async () => {
  expect((await server.api.erase(undefined)).status).toBe(401);
});
