// A program that was written for the previous release, with that release's client, against today's server.
import { expect, test } from 'vitest';
import { importReleased } from '../support/released.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ layoutFor: undefined });

test.each([3, 20, 10_000])('the released client plays, watches and asks for a rematch on size %i', async (size) => {
  const { createClient } = await importReleased("export * from './client/index.ts';");
  const client = createClient(server.url, { pollMs: 20 });
  const host = await client.create({ size, opponent: 'invite', turnSeconds: 60 });
  const guest = await client.join(host.id, host.invite);
  await host.play(1, 1);
  await expect(guest.play(1, 1)).rejects.toMatchObject({ code: 'cell_taken', status: 409 });
  await guest.resign();
  const { id } = await host.rematch();
  await guest.rematch();

  const seen = [];
  for await (const game of client.watch(host.id)) seen.push(game);
  expect(seen.at(-1)).toMatchObject({ status: 'won', winner: 1, endedBy: 'resignation', rematch: id });
  expect([(await client.read(id)).status, await client.moves(host.id)]).toEqual([
    'pending',
    [{ number: 1, row: 1, col: 1, player: 1 }],
  ]);
});
