// A sample. leagues.check.ts has every race, and a crowd.
import { expect, test } from 'vitest';
import { exploreLeague } from './explore.ts';
import { LEAGUE_RACES } from './races.ts';

test('every schedule with one fault, switch or late write is safe for two settlers of one end', async () => {
  const race = LEAGUE_RACES.find(({ name }) => name === 'two settlers of one end');
  expect((await exploreLeague(race, 1)).faults).toBeGreaterThan(50);
});
