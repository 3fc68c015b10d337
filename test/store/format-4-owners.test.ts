// A closed league as format 4 stored it: with bans, a given name, a void that was cut short, and a game in two leagues.
// Every later release must open it, so never record these files again: add a folder for a new format.
import { beforeEach, expect, test } from 'vitest';
import { fromAttributes } from '../../lambdas/store/dynamodb.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { inMemory, onSqlite } from '../../local/sqlite/table.ts';
import { newProcess, through } from '../support/in-process.ts';
import { newLeague } from '../support/leagues.ts';
import { linesOf } from './recorded.ts';

const [RECORDED] = linesOf('format-4-owners/league.jsonl');

let api;
let league;

beforeEach(async () => {
  const table = onSqlite(inMemory());
  await Promise.all(linesOf('format-4-owners/items.jsonl').map((item) => table.put(fromAttributes(item))));
  api = newProcess({}, { openStore: createStore(() => table), keepSeconds: undefined });
  league = newLeague(api, RECORDED.key);
  return table.close;
});

test('the league and its lists read as they did', async () => {
  const own = league.as(RECORDED.owner);
  expect(await league.read()).toMatchObject({ ...RECORDED.league, closed: true, voided: 2 });
  expect([await league.results(), await league.standings(), await own.members(), await own.games()]).toMatchObject([
    RECORDED.results,
    RECORDED.standings,
    RECORDED.members,
    [RECORDED.underWay.created],
  ]);
  expect((await own.history(`?user=${RECORDED.one.id}`)).map(({ number }) => number)).toEqual([3, 2, 1]);
});

test('it still refuses the banned user who was erased, and the one who only cancelled a game', async () => {
  await expect(league.invite(RECORDED.erased)).rejects.toThrow('"banned"');
  await expect(league.invite(RECORDED.outsider)).rejects.toThrow('"league_closed"');
});

test('the game under way counts in both of its leagues, and the owner can be erased', async () => {
  await through(api, RECORDED.underWay).resign(1);
  for (const each of [league, newLeague(api, RECORDED.seasonKey)]) {
    expect((await each.results()).at(-1)).toMatchObject({ game: RECORDED.underWay.created.id, unrated: null });
  }
  await api.erase(RECORDED.owner.key);
  expect((await league.read()).owner).toBeNull();
});
