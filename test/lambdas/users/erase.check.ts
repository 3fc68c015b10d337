import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../../client/index.ts';
import { startServer } from '../../../local/server.ts';
import { apiAt } from '../../support/api.ts';
import { newLeague } from '../../support/leagues.ts';
import { scratchFolder } from '../../support/process.ts';
import { giveAPast, twoUsers } from './past.ts';

test("no byte of a stopped server's folder has them, for a user with 2,000 games", async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const [ada, ben] = twoUsers();
  const inFolder = (traces) => {
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const bytes = Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
    return traces.filter((trace) => bytes.includes(trace));
  };
  async function withServer(use) {
    const { url, close } = await startServer({ data: folder });
    return use(url).finally(close);
  }

  const traces = await withServer(async (url) => {
    const league = newLeague(apiAt(url));
    for (let round = 0; round < 40; round++) await Promise.all(Array.from({ length: 50 }, () => league.invite(ada)));
    return giveAPast(apiAt(url), ada, ben);
  });
  expect(inFolder(traces)).toEqual(traces);
  await withServer((url) => createClient(url).erase({ userKey: ada.key }));
  expect(inFolder([...traces, ben.name])).toEqual([ben.name]);
});
