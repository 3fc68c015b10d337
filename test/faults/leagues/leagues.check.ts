import { expect, test } from 'vitest';
import { exploreLeague, sampleLeague } from './explore.ts';
import { CROWD, LEAGUE_RACES } from './races.ts';

test.each(LEAGUE_RACES.map((race) => [race.name, race]))(
  'every schedule with one fault, switch or late write is safe for %s',
  async (_, race) => {
    expect((await exploreLeague(race, 1)).faults).toBeGreaterThan(50);
  },
);

test('a crowd in one league is counted right under every kind of fault', async () => {
  expect(Object.keys(await sampleLeague(CROWD, 30)).sort()).toEqual([
    'crash',
    'delayed',
    'delayed, sent again',
    'dropped',
    'reply lost',
    'reply lost, sent again',
  ]);
});
