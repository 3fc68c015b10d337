import { setTimeout as sleep } from 'node:timers/promises';
import { apiAt } from '../test/support/api.ts';
import { drawnMoves } from '../test/support/games.ts';
import { scratchFolder, spawnServer } from '../test/support/process.ts';
import { connectWatcher } from '../test/support/watcher.ts';
import { figure, median, percentile, timed } from './figures.ts';

/** Two games on one server take turns to move: one with 100 watchers, and one with none. */
export async function* watchers() {
  const { folder, remove } = scratchFolder();
  const { url, stop } = await spawnServer(['--port', '0', '--data', folder]);
  const api = apiAt(url);
  const watched = await api.create({ size: 16 });
  const unwatched = await api.create({ size: 16 });
  const audience = await Promise.all(Array.from({ length: 100 }, () => connectWatcher(api)));
  for (const watcher of audience) await watcher.watch(watched.id);

  const times = { watched: [], unwatched: [], delivery: [] };
  for (const [index, cell] of drawnMoves(16).entries()) {
    // The pauses let the work after one move end before the next is timed.
    await sleep(10);
    times.watched.push(await timed(() => watched.play([cell], index + 1)));
    times.delivery.push(await timed(() => Promise.all(audience.map((watcher) => watcher.reach(index + 2)))));
    await sleep(10);
    times.unwatched.push(await timed(() => unwatched.play([cell], index + 1)));
  }
  await stop();
  remove();

  const withWatchers = median(times.watched);
  const without = median(times.unwatched);
  yield figure(
    "from a move's confirmation to the last of 100 watchers: median, 99th percentile",
    `${median(times.delivery).toFixed(1)} ms, ${percentile(times.delivery, 0.99).toFixed(1)} ms`,
  );
  yield figure(
    'time a move with 100 watchers ÷ with none',
    `${(withWatchers / without).toFixed(2)} (${withWatchers.toFixed(1)} ms ÷ ${without.toFixed(1)} ms)`,
  );
}
