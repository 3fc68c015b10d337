// npm run train. docs/how-it-works/bot.md has the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { sourceOf } from './source.ts';
import { ROUNDS, train } from './train.ts';

const FILE = new URL('../../core/bot/trained.ts', import.meta.url);

const source = sourceOf(train(ROUNDS, console.log));
const isSame = source === readFileSync(FILE, 'utf8');
writeFileSync(FILE, source);
const { user, system } = process.cpuUsage();
const minutes = ((user + system) / 60e6).toFixed(1);
console.log(
  `core/bot/trained.ts ${isSame ? 'is as it was' : 'has changed'}, after ${minutes} minutes of processor time.`,
);
