// `npm run mutations` is too slow for every change. This notices at once when a planted bug no longer fits the source.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LEAGUE_MUTANTS } from './leagues/mutants.ts';
import { CROWDS, LEAGUE_RACES } from './leagues/races.ts';
import { MUTANTS } from './mutants.ts';
import { RACES } from './races.ts';

const raceNames = [...RACES, ...LEAGUE_RACES, ...CROWDS].map(({ name }) => name);

test.each([...MUTANTS, ...LEAGUE_MUTANTS])('$name has one place in the source, and a race', ({ file, from, race }) => {
  expect(readFileSync(file, 'utf8').split(from)).toHaveLength(2);
  expect(raceNames).toContain(race);
});
