// The longest explorations: npm run soak -- [PART…] [--faults N] [--from SEED]
// `races` walks every race with its full bound on faults.
// `chaos` and `leagues` run seed after seed. They inject a tenth and nine tenths of the faults that are asked for.
import { parseArgs } from 'node:util';
import { addCounts, runChaos } from './harness/chaos.ts';
import { openEngine } from './harness/engine.ts';
import { explore } from './harness/explore.ts';
import { sampleLeague } from './leagues/explore.ts';
import { CROWDS, LEAGUE_RACES } from './leagues/races.ts';
import { RACES } from './races.ts';

const { values, positionals } = parseArgs({
  options: { faults: { type: 'string', default: '1000000' }, from: { type: 'string', default: '0' } },
  allowPositionals: true,
});
const [wanted, first] = [values.faults, values.from].map(Number);
if (![wanted, first].every(Number.isSafeInteger)) throw new Error('--faults and --from take whole numbers.');

async function races() {
  const engine = await openEngine();
  let total = 0;
  console.log('faults    states schedules');
  try {
    for (const race of RACES) {
      const { states, schedules, endings } = await explore(engine, race, race.fullFaults);
      if (endings < race.endings) throw new Error(`"${race.name}" reached ${endings} of its ${race.endings} endings.`);
      total += states;
      const figures = [
        String(race.fullFaults).padStart(6),
        String(states).padStart(9),
        schedules.toPrecision(2).padStart(9),
      ];
      console.log(`${figures.join(' ')}  ${race.name}`);
    }
  } finally {
    await engine.close();
  }
  console.log(`No violation in the ${total} states of ${RACES.length} races.`);
}

async function chaos() {
  const counts = {};
  const namesOf = (kind) => Object.keys(counts).filter((name) => name.startsWith(`${kind}: `));
  const sumOf = (kind) => namesOf(kind).reduce((sum, name) => sum + counts[name], 0);

  let seed = first;
  while (sumOf('fault') < wanted / 10) {
    addCounts(counts, await runChaos(seed++));
    if (seed % 25 === 0) console.error(`${sumOf('fault')} faults in ${Math.round(process.uptime())} s`);
  }

  for (const kind of ['fault', 'answer', 'game']) {
    console.log(`\n${sumOf(kind)} ${kind}s`);
    for (const name of namesOf(kind).sort()) console.log(String(counts[name]).padStart(9), name.slice(kind.length + 2));
  }
  console.log(`${counts['past a log page'] ?? 0} of them went past a log page.`);
  console.log(`\nNo violation in seeds ${first} to ${seed - 1}.`);
}

async function leagues() {
  const counts = {};
  const seedsAtOnce = 100;
  const total = () => Object.values(counts).reduce((sum, count) => sum + count, 0);
  let seed = first;
  for (; total() < wanted * 0.9; seed += seedsAtOnce) {
    for (const race of [...LEAGUE_RACES, ...CROWDS]) addCounts(counts, await sampleLeague(race, seedsAtOnce, seed));
    console.error(`${total()} faults in ${Math.round(process.uptime())} s`);
  }
  console.log(`\n${total()} faults in leagues`);
  for (const name of Object.keys(counts).sort()) console.log(String(counts[name]).padStart(9), name);
  console.log(`\nNo violation in seeds ${first} to ${seed - 1}.`);
}

const PARTS = { races, chaos, leagues };
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  await PARTS[name]();
}
