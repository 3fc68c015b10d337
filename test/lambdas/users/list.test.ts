import sgf from '@sabaki/sgf';
import { describe, expect, test } from 'vitest';
import { newUserKey } from '../../../client/index.ts';
import { LAYOUTS } from '../../support/games.ts';
import { intercepted, newProcess, through } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer({ keepDays: 90 });
const elsewhere = () => newProcess(server.dynamo, { now: () => server.clock.now });
const idsIn = ({ games }) => games.map(({ game }) => game.id);

/** A user's newest open game, as a process that has never seen it gives it to someone who has only the key. */
async function newest(user) {
  const api = elsewhere();
  return api.gameOf((await api.list(user)).games[0]);
}

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test('with nothing but their keys, a host and a guest play on, into the rematch of a rematch', async () => {
    const host = newUserKey();
    const guest = newUserKey();
    const created = await server.api.create(
      { size, opponent: 'invite', name: 'host', label: 'table 1' },
      undefined,
      host,
    );
    const listed = await newest(host);
    expect([listed.id, listed.tokens, listed.invite]).toEqual([created.id, created.tokens, created.invite]);
    await through(server.api, listed).join(undefined, guest);
    const users = [(await server.api.list(host)).user, (await server.api.list(guest)).user];

    for (const [first, second] of [
      [host, guest],
      [guest, host],
      [host, guest],
    ]) {
      const x = await newest(first);
      const o = await newest(second);
      expect([Object.keys(x.tokens), Object.keys(o.tokens), x.invite]).toEqual([['1'], ['2'], undefined]);
      const seated = [
        { ...users[0], name: 'host' },
        { ...users[1], name: null },
      ];
      if (first === guest) seated.reverse();
      expect(x.created).toMatchObject({
        label: 'table 1',
        users: seated.map((user, at) => ({ ...user, player: at + 1 })),
      });
      await x.play([[0, 0]]);
      await o.play([[1, 1]], 2);
      await o.resign(2);
      server.clock.now++;
      await x.rematch(1);
      expect((await (await newest(second)).accept(1)).body.status).toBe('pending');
    }
    expect(idsIn(await server.api.list(guest, '?status=ended'))).toHaveLength(3);
  });
});

test("a local game's user has both seats, and so has one who joins their own invite", async () => {
  const user = newUserKey();
  const local = await server.api.create({}, undefined, user);
  server.clock.now++;
  const own = await server.api.create({ opponent: 'invite' }, undefined, user);
  await own.join(undefined, user);
  const { games } = await server.api.list(user);
  expect(games.map((each) => server.api.gameOf(each).tokens)).toEqual([own.tokens, local.tokens]);
  expect(own.tokens[1]).not.toBe(own.tokens[2]);
});

test("a key is one caller's: as another user, or as none, it is reused", async () => {
  const user = newUserKey();
  const other = newUserKey();
  const createKey = crypto.randomUUID();
  const joinKey = crypto.randomUUID();
  const body = { opponent: 'invite' };
  const game = await server.api.create(body, createKey, user);
  await game.join(joinKey);
  expect((await server.api.create(body, createKey, user)).invite).toBe(game.invite);
  for (const as of [other, undefined]) {
    expect((await server.api.call('POST', '/v1/games', { body, key: createKey, user: as })).body.code).toBe(
      'key_reused',
    );
  }
  expect((await game.join(joinKey, other)).body.code).toBe('key_reused');
  expect((await game.join(undefined, other)).body.code).toBe('game_full');
  expect((await server.api.list(other)).games).toEqual([]);
});

test("nobody's list or error shows another's token, or any key", async () => {
  const host = newUserKey();
  const guest = newUserKey();
  const game = await server.api.create({ opponent: 'invite' }, undefined, host);
  await game.join(undefined, guest);
  const seen = JSON.stringify([await server.api.list(guest), await game.move(1, 0, 0, 2), await game.read()]);
  expect(seen).toContain(game.tokens[2]);
  for (const secret of [host, guest, game.tokens[1], game.invite]) expect(seen).not.toContain(secret);
});

test('paging by one through games of one millisecond, while some end, lists none twice and skips none that stays open', async () => {
  const user = newUserKey();
  const games = await Promise.all(Array.from({ length: 7 }, () => server.api.create({}, undefined, user)));
  const order = idsIn(await server.api.list(user));
  const walk = async (status, meanwhile) => {
    const ids = [];
    for (let after = ''; after !== null; ) {
      const page = await server.api.list(user, `?status=${status}&limit=1${after && `&after=${after}`}`);
      ids.push(...idsIn(page));
      after = page.next;
      await meanwhile.shift()?.();
    }
    return ids;
  };
  const end = (at) => () => games.find(({ id }) => id === order[at]).resign(1);
  expect(await walk('open', [end(0), end(2), end(6)])).toEqual([0, 1, 3, 4, 5].map((at) => order[at]));
  // The first has ended but has not been retired, and a list of the open ones retires it in mid-walk.
  expect(await walk('ended', [() => server.api.list(user), end(4)])).toEqual([0, 2, 4, 6].map((at) => order[at]));
});

test('a list records a deadline that is due, and leaves out a game that has expired', async () => {
  const user = newUserKey();
  const game = await server.api.create({ turnSeconds: 5 }, undefined, user);
  server.clock.now += 5000;
  expect((await server.api.list(user)).games).toEqual([]);
  server.clock.now -= 5000;
  expect((await server.api.list(user, '?status=ended')).games).toMatchObject([
    { game: { id: game.id, endedBy: 'timeout' } },
  ]);
  server.clock.now = Date.parse(game.created.expiresAt);
  expect((await server.api.list(user, '?status=ended')).games).toEqual([]);
});

test('listing five open games reads as much after 25 finished games as after none', async () => {
  const user = newUserKey();
  const read = [];
  const api = newProcess(
    intercepted(server.dynamo, async (command, send) => {
      const output = await send();
      read.push([command.constructor.name, output.ScannedCount ?? Object.values(output.Responses ?? {}).flat().length]);
      return output;
    }),
  );
  const costOfList = async () => {
    read.length = 0;
    expect((await api.list(user)).games).toHaveLength(5);
    return [...read];
  };
  for (let count = 0; count < 5; count++) await api.create({}, undefined, user);
  const before = await costOfList();
  for (let count = 0; count < 25; count++) await (await api.create({}, undefined, user)).resign(1);
  expect([before, await costOfList()]).toEqual(
    Array(2).fill([
      ['QueryCommand', 5],
      ['BatchGetItemCommand', 5],
    ]),
  );
});

test('a list goes on until it has a game, past 130 of the other kind, and its pages still hold every game once', async () => {
  const user = newUserKey();
  const ended = [];
  for (let count = 0; count < 3; count++) {
    ended.unshift(await server.api.create({}, undefined, user));
    await ended[0].resign(1);
    server.clock.now++;
  }
  await Promise.all(Array.from({ length: 130 }, () => server.api.create({}, undefined, user)));
  const first = await server.api.list(user, '?status=ended&limit=2');
  const second = await server.api.list(user, `?status=ended&limit=2&after=${first.next}`);
  expect([idsIn(first), idsIn(second), second.next]).toEqual([[ended[0].id, ended[1].id], [ended[2].id], null]);
});

test("a list answers although it can't tidy", async () => {
  const user = newUserKey();
  const isRetiring = ({ input }) => /^(open|ended)#/.test(input.Key?.sk.S) || input.Item?.sk.S.startsWith('ended#');
  const full = newProcess(
    intercepted(server.dynamo, (command, send) => (isRetiring(command) ? Promise.reject(new Error('Full.')) : send())),
  );
  const game = await full.create({}, undefined, user);
  expect((await game.resign(1)).status).toBe(200);
  expect([idsIn(await full.list(user)), idsIn(await full.list(user, '?status=ended'))]).toEqual([[], [game.id]]);
});

test.each([' ', '\u00a0', '\u115f', '\u200b', '\u2800', '\u3164', '\ufeff', ' \u200d\ufe0f\u3000'])(
  'the name %j, which has nothing visible, is no name',
  async (name) => {
    const game = await server.api.create({ opponent: 'invite', name }, undefined, newUserKey());
    expect((await game.join(undefined, newUserKey(), name)).body.game.users).toMatchObject([
      { name: null },
      { name: null },
    ]);
  },
);

test.each(['Ünïcødé', '五子棋', 'שלום', '👩‍👩‍👧‍👦'.repeat(4), '😀'.repeat(32), `<b a="1">'&amp;`, 'a]b\\', ' 007 '])(
  'the name and label %s come back as they were sent',
  async (name) => {
    const user = newUserKey();
    const game = await server.api.create({ name, label: `${name}\n\0` }, undefined, user);
    expect((await newest(user)).created).toMatchObject({ label: `${name}\n\0`, users: [{ name }, { name }] });
    const [{ data }] = sgf.parse(await (await fetch(`${server.url}${game.path}/record.sgf`)).text());
    expect(data.PB).toEqual([name]);
  },
);

test.each(['', 'x'.repeat(33), 'two\nlines', 'tab\t', '\u202egnp.exe', 'a\u2066b', '\ud83d', 7])(
  'the name %j is refused',
  async (name) => {
    const { status, body } = await server.api.call('POST', '/v1/games', { body: { name }, user: newUserKey() });
    expect([status, body.detail]).toEqual([400, expect.stringMatching(/^"name" must be/)]);
  },
);

test.each([
  [undefined, '', 401, 'User-Key'],
  ['short', '', 400, 'User-Key'],
  [`${'a'.repeat(40)}=`, '', 400, 'User-Key'],
  ['a'.repeat(129), '', 400, 'User-Key'],
  ['a'.repeat(32), '?status=all', 400, '"status"'],
  ['a'.repeat(32), '?limit=101', 400, '"limit"'],
  ['a'.repeat(32), '?after=null', 400, '"after"'],
])('a list as %s with "%s" is %i', async (user, query, status, cause) => {
  expect(await server.api.list(user, query)).toMatchObject({ status, detail: expect.stringContaining(cause) });
});
