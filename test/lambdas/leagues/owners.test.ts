import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createStore } from '../../../lambdas/store/store.ts';
import { newProcess } from '../../support/in-process.ts';
import { everyPage, newLeague, newUser, ownedLeague } from '../../support/leagues.ts';
import { mapTable } from '../../support/map-table.ts';
import { STORES, useServer } from '../../support/server.ts';

const DAY = 24 * 60 * 60 * 1000;
const [ada, ben, cy] = ['Ada', 'Ben', 'Cy'].map(newUser);
const byId = (members) => members.toSorted((a, b) => a.id.localeCompare(b.id));
const asMember = ({ id, name }, more) => ({ id, name, banned: false, ...more });

describe.each(STORES)('on $on', ({ onDynalite }) => {
  const operator = newUser();
  const server = useServer({ onDynalite, keepDays: 10, operator: operator.id });

  test('a league starts with nothing, and of rivals with its key, one becomes its owner', async () => {
    const league = newLeague(server.api);
    const fresh = { id: league.id, name: null, closed: false, owner: null, voided: 0 };
    expect(await league.read()).toEqual(fresh);
    expect((await league.as(ada).set({})).body.detail).toContain('"League-Key"');
    const users = [ada, ben, cy];
    const answers = await Promise.all(users.map((user) => league.as(user).claim({ name: user.name })));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 403, 403]);
    const winner = users[answers.findIndex(({ status }) => status === 200)];
    expect(await league.read()).toEqual({ ...fresh, name: winner.name, owner: winner.id });
    expect((await league.as(winner).claim()).body).toEqual(await league.read());
  });

  test.each([
    ['a result that nobody has read', (league) => league.play(ada, ben)],
    ['a cancelled game', async (league) => (await league.invite(ada)).cancel(1)],
    [
      'a loss on time that nobody has noticed',
      async (league) => {
        await league.start(ada, ben, { turnSeconds: 10 });
        server.clock.now += 10_000;
      },
    ],
    [
      'a result that has expired',
      async (league) => {
        await league.play(ada, ben);
        await league.results();
        server.clock.now += 11 * DAY;
      },
    ],
    [
      'an owner who has been erased',
      async (league) => {
        const user = newUser();
        await league.as(user).claim();
        await server.api.erase(user.key);
      },
    ],
  ])('a league with %s has no owner until the operator names a member', async (_, prepare) => {
    const league = newLeague(server.api);
    await prepare(league);
    expect((await league.as(cy).claim()).body.code).toBe('forbidden');
    expect((await league.read()).owner).toBeNull();
    expect((await league.as(operator).set({ owner: cy.id })).status).toBe(400);
    await league.as(operator).member(cy);
    expect((await league.as(operator).set({ owner: cy.id })).body.owner).toBe(cy.id);
    expect((await league.as(cy).set({ closed: true })).body.closed).toBe(true);
  });

  test('a game under way, or a name from the operator, leaves a league to be claimed', async () => {
    const league = newLeague(server.api);
    await league.start(ada, ben);
    expect((await league.as(operator).set({ name: 'Spring' })).body.owner).toBeNull();
    expect((await league.as(cy).claim()).body).toMatchObject({ name: 'Spring', owner: cy.id });
  });

  test('the owner sets what they name, and leaves the rest', async () => {
    const { owner } = await ownedLeague(server.api);
    const name = '🎲'.repeat(64);
    const after = async (body) => (await owner.set(body)).body;
    await after({ name, closed: true });
    expect(await after({ name: null, closed: null, owner: owner.user.id })).toMatchObject({ name, closed: true });
    expect(await after({ closed: false })).toMatchObject({ name, closed: false });
    for (const blank of ['', ' \u200b']) {
      await after({ name });
      expect((await after({ name: blank })).name).toBeNull();
    }
  });

  test('the league can be given to a member who is not banned, and the giver then has no say', async () => {
    const league = await ownedLeague(server.api);
    const { owner } = league;
    await league.play(ada, ben);
    await owner.member(ben, { banned: true });
    for (const { id } of [ben, cy]) expect((await owner.set({ owner: id, name: 'Mine' })).status).toBe(400);
    expect((await owner.set({ owner: ada.id })).body).toMatchObject({ owner: ada.id, name: null });
    expect([(await owner.set({ owner: ada.id })).status, (await owner.claim()).status]).toEqual([403, 403]);
    for (const user of [ada, operator]) expect((await league.as(user).member(ada, { banned: true })).status).toBe(400);
    await server.api.erase(owner.user.key);
    expect((await league.read()).owner).toBe(ada.id);
  });

  test('members are those who were named, and those with a result from while it was open', async () => {
    const league = await ownedLeague(server.api);
    const [named, cancelling, late, lapsing] = Array.from({ length: 4 }, () => newUser());
    await league.play(ada, ben);
    await (await league.invite(cy, { opponent: 'bot' })).resign(1);
    await (await league.invite(ada)).cancel(1);
    await (await league.invite(cancelling)).cancel(1);
    await league.start(lapsing, ada, { turnSeconds: 10 });
    const game = await league.start(late, ben);
    server.clock.now += 10_000;
    await league.owner.set({ closed: true });
    expect((await game.resign(1)).status).toBe(200);
    expect((await league.owner.member(named)).body).toEqual(asMember(named));
    await league.results();
    await league.owner.set({ closed: false });
    const members = [ada, ben, cy, named, lapsing].map((user) => asMember(user));
    expect(byId(await league.owner.members())).toEqual(byId(members));
    for (const limit of [1, 2, 5]) {
      const pages = await everyPage((after) => league.owner.call('GET', `/members?limit=${limit}${after}`));
      expect([pages.length, byId(pages.flatMap((page) => page.members))]).toEqual([
        Math.ceil(5 / limit),
        byId(members),
      ]);
    }
    await league.play(cancelling, late);
    expect(await league.owner.members()).toHaveLength(7);
  });

  test('a name from the owner stands everywhere in the league, until it is taken back', async () => {
    const league = await ownedLeague(server.api);
    const names = async () => [
      (await league.me(ada)).name,
      (await league.standings())[0].name,
      (await league.results())[0].users[0].name,
      (await league.owner.history(`?user=${ada.id}`))[0].users[0].name,
      (await league.owner.members()).find(({ id }) => id === ada.id).name,
    ];
    await league.play(ada, ben);
    await league.owner.member(ada, { name: 'Polite' });
    await league.play({ ...ada, name: 'Rude' }, ben);
    expect((await league.owner.member(ada, { banned: false })).body.name).toBe('Polite');
    expect(await names()).toEqual(Array(5).fill('Polite'));
    await league.owner.member(ada, { name: '' });
    expect(await names()).toEqual(Array(5).fill('Rude'));
  });

  test('owners, bans and given names outlast the results, and an erasure then still finds them', async () => {
    const league = await ownedLeague(server.api);
    const [named, banned] = [newUser(), newUser()];
    await league.owner.member(named, { name: 'Given' });
    await league.owner.member(banned, { banned: true });
    await league.play(named, league.owner.user);
    await league.play(ada, ben);
    await league.results();
    server.clock.now += 100 * DAY;
    const lasting = [asMember(named, { name: 'Given' }), asMember(banned, { banned: true })];
    expect(byId(await league.owner.members())).toEqual(byId(lasting));

    for (const user of [named, banned, league.owner.user]) await server.api.erase(user.key);
    expect([await league.as(operator).members(), (await league.read()).owner]).toEqual([[], null]);
    server.clock.now += 100 * DAY;
    await expect(league.invite(banned)).rejects.toThrow('"banned"');
    await league.play(named, ada);
    expect((await league.me(named)).name).toBeNull();
    await league.as(operator).member(banned, { banned: false });
    await league.invite(banned);
  });
});

describe('with a create key', () => {
  const server = useServer({ createKeyHash: createHash('sha256').update('secret').digest('hex') });

  test('a claim needs it, and an owner does not', async () => {
    const league = newLeague(server.api);
    const claim = (token) => league.as(ada).call('PATCH', '', { league: league.key, token });
    for (const token of [undefined, 'wrong']) expect((await claim(token)).body.detail).toContain('create key');
    expect((await claim('secret')).body.owner).toBe(ada.id);
    expect((await league.as(ada).set({ closed: true })).status).toBe(200);
  });
});

describe('a mistaken request', () => {
  const server = useServer();

  test.each([
    ['PATCH', '', { name: 'x'.repeat(65) }, '"name"'],
    ['PATCH', '', { name: 'two\nlines' }, 'one line'],
    ['PATCH', '', { closed: 'true' }, 'true or false'],
    ['PATCH', '', { owner: ada.key }, 'not the key'],
    ['PATCH', '', { voided: 0 }, 'Unknown field'],
    ['PATCH', `/members/${ada.key}`, {}, 'not the key'],
    ['PATCH', `/members/${ada.id}`, { name: 'x'.repeat(33) }, '"name"'],
    ['GET', `/results?user=${ada.key}`, undefined, 'not the key'],
    ['GET', '/results?limit=0', undefined, '"limit"'],
    ['GET', '/members?after=7', undefined, '"after"'],
    ['GET', '/games?after=7', undefined, '"after"'],
    ['PUT', '/results/first/void', undefined, '"number"'],
  ])('names its cause, and repeats no key (%#)', async (method, path, body, cause) => {
    const answer = await (await ownedLeague(server.api)).owner.call(method, path, { body });
    expect([answer.status, answer.body.detail]).toEqual([400, expect.stringContaining(cause)]);
    expect(answer.text).not.toContain(ada.key);
  });

  test('an id of digits alone is still an id', async () => {
    const { owner } = await ownedLeague(server.api);
    expect(await owner.history(`?user=${'1'.repeat(22)}`)).toEqual([]);
  });
});

test('a standing that stops expiring is still found by an erasure, once its old expiry has passed', async () => {
  const table = mapTable();
  const [expiring, keeping] = [60, undefined].map((keepSeconds) =>
    newProcess({}, { openStore: createStore(() => table), keepSeconds }),
  );
  const league = newLeague(keeping);
  for (const api of [expiring, keeping, keeping]) {
    await newLeague(api, league.key).play(ada, ben);
    await api.results(league.key);
  }
  for (const [name, { ttl }] of table.items) if (ttl) table.items.delete(name);
  await keeping.erase(ada.key);
  expect(await league.standings()).toMatchObject([{ id: ben.id, lost: 3 }]);
});
