// A server with a data folder notices its own outages. These need `prlimit`, from util-linux.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { through } from '../support/in-process.ts';
import { newLeague, newUser } from '../support/leagues.ts';
import { launch, newFolder, serve } from './servers.ts';

const TURN_SECONDS = 5;
const OUTAGE_MS = 6000;

const limit = ({ child }, bytes) => execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${bytes}:`]);

const restartAfter = (signal) => async (server, data) => {
  await server.stop(signal);
  await sleep(OUTAGE_MS);
  return launch(['--data', data]);
};

/** Each resolves to a server that works again. */
const OUTAGES = {
  stopped: restartAfter('SIGTERM'),
  killed: restartAfter('SIGKILL'),
  async asleep(server) {
    server.child.kill('SIGSTOP');
    await sleep(OUTAGE_MS);
    server.child.kill('SIGCONT');
    return server;
  },
  async 'unable to write'(server, _, game) {
    limit(server, 0);
    await sleep(OUTAGE_MS);
    expect([(await game.move(3, 2, 2)).status, (await game.read()).status]).toEqual([503, 'pending']);
    limit(server, 'unlimited');
    return server;
  },
};

test.each(Object.keys(OUTAGES))('nobody loses a rated game on time to a server that is %s', async (name) => {
  const data = newFolder();
  const before = await launch(['--data', data]);
  const old = newLeague(before.api);
  const back = await old.start(newUser(), newUser(), { clock: { seconds: TURN_SECONDS } });
  const away = await old.start(newUser(), newUser(), { turnSeconds: TURN_SECONDS });

  const { api } = await OUTAGES[name](before, data, back);
  expect((await through(api, back).move(3, 2, 2)).status).toBe(201);
  await through(api, back).resign(2);
  // Nobody reads the other game, so it is the timer that gives it its time, and then ends it.
  const results = () => newLeague(api, old.key).results();
  await expect.poll(results, { timeout: 30_000, interval: 250 }).toHaveLength(2);
  const [first, second] = await results();
  expect([first, second]).toMatchObject([{ unrated: null }, { endedBy: 'timeout', unrated: 'outage' }]);
  const lasted = Date.parse(second.endedAt) - Date.parse(away.created.createdAt);
  expect(lasted).toBeGreaterThan(TURN_SECONDS * 1000 + OUTAGE_MS - 200);
});

test('a server writes while a turn is running, and nothing once no turn is', async () => {
  const data = newFolder();
  const { api } = await launch(['--data', data]);
  async function writes() {
    const changedAt = () => statSync(join(data, 'sqlite/games.db-wal')).mtimeMs;
    const before = changedAt();
    await sleep(2500);
    return changedAt() !== before;
  }
  const game = await api.create({ turnSeconds: 3600 });
  expect(await writes()).toBe(true);
  await game.resign(1);
  await sleep(200);
  expect(await writes()).toBe(false);
});

test('with an endpoint a stop is no outage, and the next server fires the deadline with nobody reading', async () => {
  const engine = await startEngine();
  onTestFinished(engine.close);
  const first = await serve({ endpoint: engine.url });
  const { created } = await first.api.create({ turnSeconds: 2 });
  await first.close();
  const events = [];
  const second = await serve({ endpoint: engine.url, onEvent: (event) => events.push(event) });
  const ended = { game: { id: created.id, endedBy: 'timeout', version: 2 } };
  await expect.poll(() => events, { timeout: 30_000 }).toMatchObject([ended]);
  await second.close();
});

test('of 200 players who move against the bot at once, and send again after a 503, none loses on time', async () => {
  const { api } = await launch(['--data', newFolder()]);
  const options = {
    size: 15,
    inARow: 5,
    opponent: 'bot',
    turnSeconds: 4,
    moves: [
      [7, 7],
      [8, 8],
      [6, 8],
      [8, 6],
    ],
  };
  async function play() {
    const game = await api.create(options);
    for (; ; await sleep(1000)) {
      const { status } = await game.move(5, 8, 7);
      if (status !== 503) return status;
    }
  }
  expect(new Set(await Promise.all(Array.from({ length: 200 }, play)))).toEqual(new Set([201]));
});
