// A table as format 4 stored it: restored from a backup, with an outage, a turn that has had it back, and an excused loss.
// Every later release must open it, so never record these files again: add a folder for a new format.
import { beforeEach, expect, test } from 'vitest';
import { fromAttributes } from '../../lambdas/store/dynamodb.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { inMemory, onSqlite } from '../../local/sqlite/table.ts';
import { newProcess, through } from '../support/in-process.ts';
import { newLeague } from '../support/leagues.ts';
import { linesOf } from './recorded.ts';

const RECORDED = linesOf('format-4/games.jsonl');
const [LEAGUE] = linesOf('format-4/league.jsonl');
const recorded = (name) => RECORDED.find((each) => each.name === name);

let api;
let now;
const open = (name) => through(api, { ...recorded(name), created: recorded(name).game });

// When they were recorded, whatever today's date is.
beforeEach(async () => {
  const table = onSqlite(inMemory());
  await Promise.all(linesOf('format-4/items.jsonl').map((item) => table.put(fromAttributes(item))));
  now = LEAGUE.recordedAt;
  api = newProcess({}, { openStore: createStore(() => table), now: () => now, keepSeconds: undefined });
  return table.close;
});

test.each(RECORDED.filter(({ name }) => name !== 'not yet given its time'))(
  'the game $name reads as it did',
  async ({ name, game }) => {
    expect(await open(name).read()).toMatchObject(game);
  },
);

test('a turn that had not been read since the outage gets its time back', async () => {
  const { game } = recorded('not yet given its time');
  const { deadline } = await open('not yet given its time').read();
  expect(Date.parse(deadline) - Date.parse(game.deadline)).toBe(LEAGUE.outageMs);
});

test('the results are those that it gave, and an excused turn that runs out is the next, and is not rated', async () => {
  const league = newLeague(api, LEAGUE.key);
  expect([await league.results(), await league.standings()]).toMatchObject([LEAGUE.results, LEAGUE.standings]);
  now = Date.parse(recorded('excused').game.deadline);
  await open('excused').read();
  const { number } = LEAGUE.results.at(-1);
  expect(await league.results(`?after=${number}`)).toMatchObject([{ number: number + 1, unrated: 'outage' }]);
});

test('a new game and a new league count on from the restore', async () => {
  const league = newLeague(api);
  const game = await league.play({}, {});
  expect([game.created.version, (await league.results())[0].number]).toEqual([LEAGUE.floor + 1, LEAGUE.floor + 1]);
});
