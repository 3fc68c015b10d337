// Replays a failure step by step, with the arguments that it printed: RACE FAULTS SCHEDULE, or --seed SEED.
// With a RACE alone, it explores that race. A league's race takes a SEED, and prints the steps of a failure itself.
import { runChaos } from './harness/chaos.ts';
import { openEngine } from './harness/engine.ts';
import { explore, replay } from './harness/explore.ts';
import { exploreLeague, sampleLeague } from './leagues/explore.ts';
import { CROWDS, LEAGUE_RACES } from './leagues/races.ts';
import { RACES } from './races.ts';

const [name, number, schedule] = process.argv.slice(2);
const race = RACES.find((each) => each.name === name);
const leagueRace = [...LEAGUE_RACES, ...CROWDS].find((each) => each.name === name);

if (name === '--seed') {
  await runChaos(Number(number), { log: console.log });
} else if (leagueRace && number) {
  console.log(await sampleLeague(leagueRace, 1, Number(number)));
} else if (leagueRace) {
  console.log(await exploreLeague(leagueRace, 1), await sampleLeague(leagueRace, 2000));
} else if (race) {
  const engine = await openEngine();
  const run = schedule
    ? replay(engine, race, Number(number), schedule, console.log)
    : explore(engine, race, Number(number ?? race.quickFaults)).then(console.log);
  await run.finally(engine.close);
} else {
  console.error(
    `Give --seed SEED, or one of these races:\n${[...RACES, ...LEAGUE_RACES].map((each) => each.name).join('\n')}`,
  );
  process.exitCode = 1;
}
