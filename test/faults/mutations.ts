// Shows that the checks bite: applies each mutant to a temporary copy of the source, and runs its race and the chaos
// test there. Fails if a mutant survives its race, or no longer applies.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/process.ts';
import { MUTANTS } from './mutants.ts';

const CHAOS = 'under seeded chaos';

const { folder, remove } = scratchFolder();
process.on('exit', remove);
for (const path of ['lambdas', 'infra', 'test', 'package.json', 'tsconfig.json', 'vitest.config.ts']) {
  cpSync(path, join(folder, path), { recursive: true });
}
symlinkSync(join(process.cwd(), 'node_modules'), join(folder, 'node_modules'), 'junction');

/** The results of the tests with these words in their names. */
function run(names) {
  const report = join(folder, 'report.json');
  const pattern = names.map((name) => name.replace(/[()]/g, '\\$&')).join('|');
  const files = ['test/faults/schedules.test.ts', 'test/faults/chaos.test.ts'];
  const args = ['run', ...files, '--testNamePattern', pattern, '--reporter', 'json', '--outputFile', report];
  rmSync(report, { force: true });
  spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], { cwd: folder });
  const tests = JSON.parse(readFileSync(report, 'utf8')).testResults.flatMap((file) => file.assertionResults);
  return names.map((name) => tests.find(({ title }) => title.includes(name)));
}

/** Only the referee's word counts. A mutant that merely fails to load has shown nothing. */
function violationIn(test) {
  const [message = ''] = test?.failureMessages ?? [];
  return message.includes('Replay it with') && message.split('\n')[0].replace('Error: ', '');
}

if (run([...MUTANTS.map(({ race }) => race), CHAOS]).some((test) => test?.status !== 'passed')) {
  throw new Error('The tests fail without any mutant, or a mutant names no race. Run "npm test" first.');
}

let killed = 0;
for (const { name, file, from, to, race } of MUTANTS) {
  const source = readFileSync(join(folder, file), 'utf8');
  if (source.split(from).length !== 2) {
    console.log(`DOES NOT APPLY  ${name}\n  ${file} must contain exactly once: ${from}\n`);
    continue;
  }
  writeFileSync(join(folder, file), source.split(from).join(to));
  const [explored, chaos] = run([race, CHAOS]).map(violationIn);
  writeFileSync(join(folder, file), source);

  if (explored) killed++;
  console.log(`${explored ? 'caught' : 'SURVIVED'}  ${name}`);
  console.log(`  ${race}: ${explored || 'no violation'}\n  chaos: ${chaos || 'no violation'}\n`);
}
console.log(`${killed} of ${MUTANTS.length} mutants were caught.`);
process.exitCode = killed === MUTANTS.length ? 0 : 1;
