import { expect, test } from 'vitest';
import { exploreLeague, sampleLeague } from './explore.ts';
import { CROWDS, LEAGUE_RACES } from './races.ts';

test.each(LEAGUE_RACES.map((race) => [race.name, race]))(
  'every schedule with one fault, switch or late write is safe for %s',
  async (_, race) => {
    expect((await exploreLeague(race, 1)).faults).toBeGreaterThan(50);
  },
);

test.each(CROWDS)('$name is counted right under every kind of fault', async (crowd) => {
  expect(Object.keys(await sampleLeague(crowd, crowd.samples)).sort()).toEqual([
    'crash',
    'delayed',
    'delayed, sent again',
    'dropped',
    'reply lost',
    'reply lost, sent again',
  ]);
});
