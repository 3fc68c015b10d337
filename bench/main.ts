// `npm run bench`, or `npm run bench -- rules cost` for some parts. docs/how-it-works/speed.md explains the figures.
import { cpus } from 'node:os';
import { ceiling } from './ceiling.ts';
import { cost } from './cost.ts';
import { floods } from './floods.ts';
import { lambda } from './lambda.ts';
import { leagues } from './leagues.ts';
import { rules } from './rules.ts';
import { server } from './server.ts';
import { throughput } from './throughput.ts';
import { watchers } from './watchers.ts';

const PARTS = { cost, ceiling, leagues, throughput, 'cold-start': lambda, rules, server, floods, watchers };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(1);
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. These are local figures, not AWS latency.\n`,
);
console.log('| figure | measured | target |\n|---|---|---|');
for (const part of names) {
  for await (const { name, value, target, met } of PARTS[part]()) {
    console.log(`| ${name} | ${value} | ${target}${met ? '' : ': **missed**'} |`);
    if (!met) process.exitCode = 1;
  }
}
