// Games move from a table to the local server, and back to a table, with the shell's credentials.
import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, newLeagueKey, newUserKey } from '../../client/index.ts';
import { startServer } from '../../local/server.ts';
import { command, listenTo, outputOf, resourceOf, synthesise } from './deployment.ts';
import { type Emulator, ROOT } from './emulator.ts';
import { step } from './step.ts';

const API = 'Moved';

/** `table` has the game `ended`, and nothing serves it any more. */
export async function moveGames(emulator: Emulator, table: string, ended: string): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'moving-'));
  const file = join(data, 'games.backup');
  const keys = { userKey: newUserKey(), leagueKey: newLeagueKey() };

  const local = await step('backup --table, restore to a folder, play there, and back that up', async () => {
    await command('backup', file, '--table', table);
    await command('restore', file, '--data', data);
    const { url, close } = await startServer({ data });
    assert.equal((await createClient(url).read(ended)).endedBy, 'timeout');
    const seated = await createClient(url).create({ size: 100, turnSeconds: 600 }, keys);
    await seated.play(0, 0);
    const game = await seated.read();
    await close();
    await command('backup', file, '--data', data);
    return { seated, game };
  });

  const cdk = await synthesise(ROOT, API);
  await step('deploy an API alone, and restore --table into it once', async () => {
    await cdk('deploy', API, '--require-approval=never');
    const restore = async (): Promise<string> =>
      command('restore', file, '--table', await resourceOf(API, /^ApiTable/));
    await restore();
    await assert.rejects(restore(), /has items/);
  });

  await step('the game plays on, with a later deadline, and its event and its result have new numbers', async () => {
    const client = createClient(emulator.reach(await outputOf(API, 'Url')));
    const seated = client.resume(local.seated);
    const { version, deadline } = await seated.read();
    assert.ok(version > local.game.version && String(deadline) > String(local.game.deadline));
    await cdk('deploy', `${API}Events`, '--require-approval=never');
    const hear = await listenTo(`${API}Events`);
    await seated.play(1, 1);
    await seated.resign();
    await hear('The end did not reach the bus.', (events) => events.some(({ game }) => game.version === version + 2));
    assert.ok(Number((await client.results(keys).next()).value?.number) > local.game.version);
  });
}
