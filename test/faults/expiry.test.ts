import { expect, test } from 'vitest';
import { newProcess, through } from '../support/in-process.ts';
import { useDynamoServer } from '../support/server.ts';

const server = useDynamoServer({ keepDays: 90 });

test.each([0, 1, 2, 3])(
  'a repeated create gets a game if the old one expires after %i looks at the clock',
  async (looks) => {
    const key = crypto.randomUUID();
    const old = await server.api.create({}, key);
    const expiry = Date.parse(old.created.expiresAt);
    let count = 0;
    const api = newProcess(server.dynamo, { now: () => (count++ < looks ? expiry - 1 : expiry) });

    const { status, body } = await api.call('POST', '/v1/games', { key });
    expect(body.game?.id).toBe(old.id);
    expect(status).toBe(body.seats[0].token === old.tokens[1] ? 200 : 201);
  },
);

test.each([1, 2, 3, 4])('a rematch is given if the old game expires after %i looks at the clock', async (looks) => {
  const old = await server.api.create();
  await old.resign(1);
  const expiry = Date.parse(old.created.expiresAt);
  let count = 0;
  const api = newProcess(server.dynamo, { now: () => (count++ < looks ? expiry - 1 : expiry) });
  expect(await through(api, old).rematch(1)).toMatchObject({ status: 201, body: { game: { status: 'pending' } } });
});
