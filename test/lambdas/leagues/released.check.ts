// One league that the previous release and this one serve in turn, as in an upgrade and a rollback.
import { beforeAll, expect, test } from 'vitest';
import { createStore } from '../../../lambdas/store/store.ts';
import { apiAt } from '../../support/api.ts';
import { newProcess } from '../../support/in-process.ts';
import { everyPage, newLeague, newUser, ownedLeague } from '../../support/leagues.ts';
import { mapTable } from '../../support/map-table.ts';
import { payloadFor } from '../../support/payload.ts';
import { importReleased } from '../../support/released.ts';

const [ada, ben, cy, operator] = ['Ada', 'Ben', 'Cy', null].map(newUser);

let released;
beforeAll(async () => {
  released = await importReleased(
    `export { createStore } from './lambdas/store/store.ts';
     export { gamesFunction } from './lambdas/games/function.ts';`,
  );
});

/** Both releases on one table. While `cut.isOn`, every batch is committed and then left unfinished. */
function bothReleases() {
  const whole = mapTable();
  const cut = { isOn: false };
  const put = (item, condition) =>
    cut.isOn && item.sk.startsWith('member#') ? Promise.reject(new Error('cut')) : whole.put(item, condition);
  const table = { ...whole, put };
  const handler = released.gamesFunction({
    openStore: released.createStore(() => table),
    report() {},
    now: Date.now,
    keepSeconds: 3600,
  });
  const old = apiAt('', async (target, { body, ...request }) => {
    const answer = await handler(payloadFor({ ...request, target, body: Buffer.from(body ?? '') }));
    return new Response(answer.body, { status: answer.statusCode });
  });
  const api = newProcess({}, { openStore: createStore(() => table), keepSeconds: undefined, operator: operator.id });
  async function halfCount(league) {
    cut.isOn = true;
    await league.results();
    cut.isOn = false;
    expect([...whole.items.values()].some(({ batch }) => batch)).toBe(true);
  }
  return { old, api, halfCount };
}

const historyOf = async (league, user) =>
  (await everyPage((after) => league.as(user).call('GET', `/results?user=${user.id}&limit=2${after}`))).flatMap(
    (page) => page.results.map(({ number }) => number),
  );

test("a user's history has every result, whichever release counted it or finished its batch", async () => {
  const { old, api, halfCount } = bothReleases();
  const league = newLeague(api);
  const before = newLeague(old, league.key);
  await before.play(ada, ben);
  for (let count = 0; count < 400; count++) await before.play(ben, cy);
  const wanted = [1];
  for (const [counter, finisher] of [
    [before, league],
    [league, league],
    [league, before],
    [league, league],
    [before, before],
    [league, league],
  ]) {
    await before.results();
    await (await league.invite(cy)).cancel(1);
    await counter.play(ada, ben);
    await halfCount(counter);
    wanted.unshift((await finisher.results('?after=400')).at(-1).number);
    expect(await historyOf(league, ada)).toEqual(wanted);
  }
  expect((await before.me(ada)).won).toBe(7);
});

test('a league that the previous release played in is run by the operator, and claimed by nobody', async () => {
  const { old, api, halfCount } = bothReleases();
  const league = newLeague(api);
  const before = newLeague(old, league.key);
  const begun = await before.start(ada, cy);
  await before.play(ada, ben);
  await halfCount(before);
  expect((await league.as(cy).claim()).status).toBe(403);
  expect((await league.as(operator).set({ owner: ben.id })).body.owner).toBe(ben.id);
  expect([await league.as(ben).games(), (await league.as(ben).members()).length]).toEqual([[], 2]);
  await league.as(ben).void(1);
  await league.as(ben).member(ada, { banned: true });
  await begun.resign(2);
  expect([(await league.results())[1].unrated, await league.standings()]).toEqual(['banned', []]);
});

test("the owner's work outlasts a time under the previous release", async () => {
  const { old, api } = bothReleases();
  const league = await ownedLeague(api);
  await league.play(ada, ben);
  await league.owner.void(1);
  await league.owner.member(ada, { banned: true });
  await league.owner.member(ben, { name: 'Given' });
  const state = await league.read();
  await newLeague(old, league.key).play(ada, ben);
  await newLeague(old, league.key).results();
  expect([await league.read(), (await league.results())[0].voidedAfter]).toEqual([state, 1]);
  expect(await league.standings()).toMatchObject([{ rank: 1, name: 'Given' }]);
});
