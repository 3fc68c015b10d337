// Shows that the checks bite: applies each mutant to a temporary copy of the source, and explores its race there.
// Fails if a mutant survives, or no longer applies.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '../support/process.ts';
import { LEAGUE_MUTANTS } from './leagues/mutants.ts';
import { MUTANTS } from './mutants.ts';

/** Only the referee's word counts. A mutant that merely fails to load has shown nothing. */
async function violationWith({ file, from, to, race }) {
  const source = readFileSync(file, 'utf8');
  if (source.split(from).length !== 2) return { failure: `${file} must contain exactly once: ${from}` };
  const { folder, remove } = scratchFolder();
  for (const path of ['core', 'lambdas', 'local', 'test', 'package.json'])
    cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(join(process.cwd(), 'node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, file), source.split(from).join(to));
  const args = ['--import', 'tsx', 'test/faults/replay.ts', race];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder }).catch((error) => error);
  remove();
  const [, violation] = stderr.match(/^Violation.*?: (.*)/m) ?? [];
  return violation ? { violation } : { failure: stdout + stderr };
}

const waiting = [...MUTANTS, ...LEAGUE_MUTANTS].filter(({ name }) => name.includes(process.argv[2] ?? ''));
const counts = { passed: 0, failed: 0 };
async function work() {
  for (let mutant = waiting.shift(); mutant; mutant = waiting.shift()) {
    const { violation, failure } = await violationWith(mutant);
    counts[violation ? 'passed' : 'failed']++;
    console.log(`${violation ? 'caught' : 'NOT CAUGHT'}  ${mutant.name}\n  ${mutant.race}: ${violation ?? failure}\n`);
  }
}
await Promise.all([work(), work()]);

console.log(`${counts.passed} of ${counts.passed + counts.failed} mutants were caught.`);
process.exitCode = counts.failed === 0 && counts.passed > 0 ? 0 : 1;
