// This release, deployed over the one before it while people play.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, createClient, leagueIdOf, newLeagueKey, newUserKey, userIdOf } from '../../client/index.ts';
import type { GameEvent, GameView } from '../../core/contract/answers.ts';
import { PREVIOUS_VERSION } from '../previous-release.ts';
import { command, listenTo, outputOf, synthesise } from './deployment.ts';
import { type Emulator, ROOT } from './emulator.ts';
import { step } from './step.ts';

const API = 'Upgraded';
const EVENTS = 'UpgradedEvents';

/** Longer than the upgrade of the stacks normally takes, so that the new timer gets the old relay's reminder. */
const DEADLINE_SECONDS = 30;

/** The emulator kills a function that it updates. A reminder that the timer held then comes again after two minutes. */
const SECOND_TRY_MS = 150_000;

const WON = [
  [0, 0],
  [2, 0],
  [1, 1],
  [2, 1],
  [2, 2],
] as const;

export async function upgrade(emulator: Emulator, previous: string): Promise<void> {
  const operatorKey = newUserKey();
  const operator = `operator=${await userIdOf(operatorKey)}`;
  const [oldCdk, newCdk] = await step(`synthesise ${PREVIOUS_VERSION} and this release`, () =>
    Promise.all([synthesise(previous, API), synthesise(ROOT, API, operator)]),
  );
  await step(`deploy ${PREVIOUS_VERSION}`, () => oldCdk('deploy', '--all', '--require-approval=never'));
  const url = emulator.reach(await outputOf(API, 'Url'));
  const client = createClient(url);
  const hear = await listenTo(EVENTS);
  const userKey = newUserKey();
  const memberKey = newUserKey();
  const leagueKey = newLeagueKey();

  const left = await step('leave games under way, a search waiting and a deadline pending', async () => {
    const games = [await client.create({}, { userKey }), await client.create({ size: 100, inARow: 3 }, { userKey })];
    for (const game of games) for (const [row, col] of WON.slice(0, -1)) await game.play(row, col);
    const search = await client.create({ opponent: 'anyone', waitSeconds: 600, turnSeconds: 600 });
    return {
      games,
      search,
      timed: await client.create({ turnSeconds: DEADLINE_SECONDS }, { leagueKey, userKey: memberKey }),
    };
  });

  const deploy = (...stacks: string[]): Promise<string> => newCdk('deploy', ...stacks, '--require-approval=never');
  const played = await step("deploy this release's API over it, while games are played and ended", () =>
    playDuring(client, deploy(API)),
  );
  await step('deploy the other stacks, while games are played and ended', async () => {
    played.push(...(await playDuring(client, deploy('--all'))));
  });

  await step('the address is the same, and everything goes on', async () => {
    assert.equal(emulator.reach(await outputOf(API, 'Url')), url);
    for (const game of left.games) assert.equal((await game.play(...WON[4])).winner, 1);
    const listed = [];
    for await (const { game } of client.games({ userKey, status: 'ended' })) listed.push(game.id);
    assert.deepEqual(listed, left.games.map(({ game }) => game.id).toReversed());
    assert.equal((await client.create({ opponent: 'anyone', turnSeconds: 600 })).game.id, left.search.game.id);
    const timedOut = ({ game }: GameEvent): boolean => game.id === left.timed.game.id && game.endedBy === 'timeout';
    await hear('The deadline did not fire.', (events) => events.some(timedOut), SECOND_TRY_MS);
    assert.equal((await client.results({ leagueKey }).next()).value?.game, left.timed.id);
    await command('smoke', url, '--push', '--timeout=20');
  });

  const ids = [...played, ...[...left.games, left.search, left.timed].map(({ game }) => game.id)];
  await step(`the bus has had every version of ${ids.length} games`, async () => {
    const games = [];
    for (const id of ids) games.push(await client.read(id));
    const hasAll = (events: readonly GameEvent[], { id, version }: GameView): boolean =>
      new Set(events.filter(({ game }) => game.id === id).map(({ game }) => game.version)).size === version;
    for (const game of games) await hear(`A version of ${game.id} is missing.`, (events) => hasAll(events, game));
  });

  await step(
    'the operator gives the old league an owner, who voids its result, and then erases that user',
    async () => {
      const [id, owner] = [await leagueIdOf(leagueKey), await userIdOf(memberKey)];
      const asOwner = createClient(url, { userKey: memberKey, leagueKey });
      await assert.rejects(asOwner.updateLeague(id), { code: 'forbidden' });
      await client.updateLeague(id, { owner }, { userKey: operatorKey });
      await asOwner.voidResult(id, 1);
      assert.equal((await asOwner.history(id, { user: owner }).next()).value?.voidedAfter, 1);
      await client.eraseUser(owner, { userKey: operatorKey });
      assert.equal((await client.league(id)).owner, null);
    },
  );
}

/** Plays one whole game after another until `work` is done, and gives their ids. */
async function playDuring(client: Client, work: Promise<unknown>): Promise<string[]> {
  const ids: string[] = [];
  let isDone = false;
  async function play(): Promise<void> {
    while (!isDone) {
      const seated = await client.create();
      for (const [row, col] of WON) await seated.play(row, col).then(() => sleep(50));
      assert.equal((await client.read(seated.game.id)).winner, 1);
      ids.push(seated.game.id);
    }
  }
  await Promise.all([play(), work.finally(() => (isDone = true))]);
  return ids;
}
