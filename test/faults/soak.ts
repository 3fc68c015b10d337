// Chaos runs, one seed after another, until enough faults have been injected: npm run soak -- [--faults N] [--from SEED]
import { parseArgs } from 'node:util';
import { addCounts, runChaos } from './harness/chaos.ts';

const { values } = parseArgs({
  options: { faults: { type: 'string', default: '100000' }, from: { type: 'string', default: '0' } },
});
const [wanted, first] = [values.faults, values.from].map(Number);
if (![wanted, first].every(Number.isSafeInteger)) throw new Error('--faults and --from take whole numbers.');

const counts = {};
const namesOf = (kind) => Object.keys(counts).filter((name) => name.startsWith(`${kind}: `));
const sumOf = (kind) => namesOf(kind).reduce((sum, name) => sum + counts[name], 0);

let seed = first;
while (sumOf('fault') < wanted) {
  addCounts(counts, await runChaos(seed++));
  if (seed % 25 === 0) console.error(`${sumOf('fault')} faults in ${Math.round(process.uptime())} s`);
}

for (const kind of ['fault', 'answer', 'game']) {
  console.log(`\n${sumOf(kind)} ${kind}s`);
  for (const name of namesOf(kind).sort()) console.log(String(counts[name]).padStart(9), name.slice(kind.length + 2));
}
console.log(`${counts['past a log page'] ?? 0} of them went past a log page.`);
console.log(`\nNo violation in seeds ${first} to ${seed - 1}, in ${Math.round(process.uptime())} s.`);
