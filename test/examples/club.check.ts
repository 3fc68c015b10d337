import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { readRecords } from '../../core/records/index.ts';
import { scratchFolder } from '../support/process.ts';

const node = `"${process.execPath}"`;

test.each([
  ['crashes', 60, 'resignation'],
  ['cheats', 60, 'resignation'],
  ['hangs', 3, 'timeout'],
])(
  'in the club, an engine that %s loses from both seats',
  async (fault, seconds, ending) => {
    const { folder, remove } = scratchFolder();
    onTestFinished(remove);
    const openings = join(folder, 'openings.txt');
    writeFileSync(openings, 'h8i9j7\n');
    const engines = [`ours=${node} dist/bin.js engine`, `faulty=${node} test/examples/faulty-engine.js ${fault}`];
    const flags = ['--openings', openings, '--out', folder, '--seconds', `${seconds}`];
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import',
      'tsx',
      'examples/club/club.ts',
      ...flags,
      ...engines,
    ]);

    expect(stdout).toContain(`ours v faulty: ours wins (${ending})`);
    expect(stdout).toContain(`faulty v ours: ours wins (${ending})`);
    expect(stdout).toMatch(
      /1\. ours: rated \d+, won 2, drawn 0, lost 0\n2\. faulty: rated \d+, won 0, drawn 0, lost 2\n/,
    );
    const records = ['1.sgf', '2.sgf'].flatMap((name) => readRecords(readFileSync(join(folder, name), 'utf8')));
    expect(records.map(({ names, moves }) => [...names, moves.length])).toEqual([
      ['ours', 'faulty', 3],
      ['faulty', 'ours', 4],
    ]);
  },
  60_000,
);
