// The local server beside callers who try to keep it to themselves. It needs Linux, to read the server's memory.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createStore } from '../lambdas/store/store.ts';
import { openDataFolder } from '../local/sqlite/data-folder.ts';
import { onSqlite } from '../local/sqlite/table.ts';
import { apiAt } from '../test/support/api.ts';
import { drawnMoves } from '../test/support/games.ts';
import { newProcess, through } from '../test/support/in-process.ts';
import { newLeague, newUser } from '../test/support/leagues.ts';
import { scratchFolder, spawnServer } from '../test/support/process.ts';
import { figure, timed } from './figures.ts';

const FLOOD_MS = 7000;

/** All begin before any ends, because a create would count those that have ended. Resolves to the league's id. */
async function leaveUncounted(folder, count) {
  const table = onSqlite(await openDataFolder(folder));
  const api = newProcess({}, { openStore: createStore(() => table), keepSeconds: undefined });
  const league = newLeague(api);
  const games = await Promise.all(Array.from({ length: count }, () => league.start(newUser(), newUser())));
  await Promise.all(games.map((game) => through(api, game).resign(1)));
  table.close();
  return league.id;
}

const FLOODS = {
  standings: '200 readers of a league with 2,000 uncounted games',
  keys: '200 senders of a body with 380,000 keys',
  longest: '200 senders of 100,000 moves to judge',
  unfinished: '200 bodies of 4 MiB that never end',
};

export async function* floods() {
  for (const [kind, name] of Object.entries(FLOODS)) {
    const { folder, remove } = scratchFolder();
    const league = kind === 'standings' ? await leaveUncounted(folder, 2000) : '';
    const { url, child, stop } = await spawnServer(['--port', '0', '--data', folder]);
    const game = await apiAt(url).create({ size: 32 });
    // In a process of its own, or its work would be counted as the moves' time.
    const flood = fork(new URL('flood.ts', import.meta.url), [kind, url, league]);
    await once(flood, 'message');

    let slowest = 0;
    const moves = drawnMoves(32);
    for (let number = 1, end = Date.now() + FLOOD_MS; Date.now() < end; number++) {
      slowest = Math.max(slowest, await timed(() => game.play([moves[number - 1]], number)));
      await sleep(10);
    }
    const peak = readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024;
    const stopping = (await timed(stop)) / 1000;
    flood.kill();
    remove();
    yield figure(`slowest move beside ${name}`, `${slowest.toFixed(0)} ms`, 'under 1,000', slowest < 1000);
    yield figure('most memory meanwhile', `${peak.toFixed(0)} MB`, 'under 300', peak < 300);
    yield figure('from SIGTERM to the exit meanwhile', `${stopping.toFixed(1)} s`, 'under 6', stopping < 6);
  }
}
