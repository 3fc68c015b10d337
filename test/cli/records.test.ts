import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { filled } from '../support/long-games.ts';
import { scratchFolder } from '../support/process.ts';

function run(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [built('bin.js'), ...args], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

test('judge prints a verdict a record, and leaves out one with an illegal move', () => {
  expect(run(['judge', '-', '--size', '3'], 'a1b1a2b2a3\r\nb2b2\r\nb2a1\r\n')).toEqual({
    status: 1,
    stdout: 'A\nPending\n',
    stderr: 'Standard input, record 2: Move 2 is illegal: the cell is already marked. It is b2.\n',
  });
});

test('the flags supply the rules, and --json gives the records', () => {
  const { status, stdout } = run(['judge', '-', '--size=5', '--in-a-row=3', '--exact', '--json'], 'a5 b4');
  const record = {
    size: 5,
    inARow: 3,
    exact: true,
    moves: [
      [0, 0],
      [1, 1],
    ],
    names: [null, null],
    recorded: null,
    verdict: 'Pending',
  };
  expect([status, JSON.parse(stdout)]).toEqual([0, [record]]);
});

test('review draws the board and words each mistake, with no colour or escape in a pipe', () => {
  const game = '(;SZ[3]PB[Red\x1b[2J];B[bb];W[ba];B[aa];W[cc];B[ac];W[ca];B[ab])';
  const { status, stdout, stderr } = run(['review', '-'], game);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain(
    'X (Red?[2J) against O, 3×3, 3 in a row\n\n    a  b  c\n 3  X  O  O\n 2  X  X  .\n 1  X  .  O',
  );
  expect(stdout).toContain('X won after 7 moves. The win for X is proved from move 2 on.');
  expect(stdout).toMatch(
    /Move 2, O at b3\. This loses by force\. O could have held the draw with [ac][13]\.\n {2}X now wins/,
  );
  const [{ outlooks, mistakes }] = JSON.parse(run(['review', '-', '--json', '--effort', 'quick'], game).stdout);
  expect([outlooks, mistakes.length]).toEqual([[0, 0, 1, 1, 1, 1, 1, 1], 1]);
});

test('review says how a record ended, where the moves do not show it', () => {
  const games = ['B+R', 'W+Time', 'W+1', 'Draw', 'Void'].map((result) => `(;SZ[3]RE[${result}];B[bb])`);
  const won = ['B+R', 'W+'].map((result) => `(;SZ[2]RE[${result}];B[aa];W[ab];B[bb])`);
  expect(run(['review', '-'], [...games, ...won].join('')).stdout.match(/^.* after .*?(?= The (win|draw))/gm)).toEqual([
    'O resigned after 1 move.',
    'X ran out of time after 1 move.',
    'Recorded as a win for O after 1 move.',
    'Recorded as a draw after 1 move.',
    'Unfinished after 1 move.',
    'X won after 3 moves.',
    'X won after 3 moves. But the record gives a win for O.',
  ]);
});

test('review says when it was cut short', () => {
  const game = JSON.stringify(filled({ size: 32, inARow: 4 }));
  expect(run(['review', '-', '--effort', 'quick'], game).stdout).toMatch(/\n\nThe review was cut short.*\n\n$/);
});

test('judge does not hold all of a long file in memory', () => {
  const args = ['--max-old-space-size=24', built('bin.js'), 'judge', '-'];
  const { status, stdout } = spawnSync(process.execPath, args, { input: 'a1b2\n'.repeat(100_000), encoding: 'utf8' });
  expect([status, stdout === 'Pending\n'.repeat(100_000)]).toEqual([0, true]);
});

test.runIf(existsSync('/dev/full')).each([
  [['judge', '-'], 'h8i9\nh8i8'],
  [['review', '-', '--json'], '[[1,1]]'],
  [['engine'], 'START 15\nABOUT\nEND\n'],
  [['backup', '--help'], ''],
  [['--version'], ''],
])('%j fails if its output is lost', (args, input) => {
  const full = openSync('/dev/full', 'w');
  const options = { input, encoding: 'utf8', stdio: ['pipe', full, 'pipe'] };
  const { status, stderr } = spawnSync(process.execPath, [built('bin.js'), ...args], options);
  closeSync(full);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^The output could not be written: ENOSPC.*\n$/)]);
});

test.skipIf(process.platform === 'win32')('it fails if a file takes only a part of the output', () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const command = ['ulimit -f 1; "$@" >"$0"', join(folder, 'out'), process.execPath, built('bin.js')];
  const options = { input: 'a1b2\n'.repeat(500), encoding: 'utf8' };
  const { status, stderr } = spawnSync('sh', ['-c', ...command, 'judge', '-'], options);
  expect([status, stderr]).toEqual([1, expect.stringContaining('could not be written')]);
});

test.each([
  [['judge'], '', /Name one file/],
  [['judge', 'missing.sgf'], '', /missing\.sgf: .*no such file/],
  [['judge', '.'], '', /directory/],
  [['judge', '-'], '(;B[aa])(;B[', /Line 1, column 12/],
  [['judge', '-'], `${'a1b2\n'.repeat(5000)}a1b99`, /Line 5001/],
  [['judge', '-'], ' '.repeat(4 * 2 ** 20 + 1), /4 MiB/],
  [['judge', '-', '--size', 'big'], 'h8', /--size must be a whole number/],
  [['judge', '-', '--colour'], 'h8', /Unknown option/],
  [['review', '-', '--effort', 'all'], 'h8', /--effort must be/],
  [['review', '-'], '(;SZ[40];B[aa])', /record 1: .*32×32/],
])('%j is refused in one line', (args, input, message) => {
  const { status, stdout, stderr } = run(args, input);
  expect([status, stdout, stderr.split('\n').length]).toEqual([1, '', 2]);
  expect(stderr).toMatch(message);
});

test.each(['judge', 'review', 'engine'])('%s has its own help', (command) => {
  expect(run([command, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: serverless-tictactoe ${command}`),
  });
});

test('engine answers on standard output until END', () => {
  expect(run(['engine'], 'START 15\r\nBEGIN\r\nEND\r\nABOUT\r\n')).toEqual({
    status: 0,
    stdout: 'OK\n7,7\n',
    stderr: '',
  });
});

test.each(['judge', 'review', 'engine'])('%s loads no native module', (command) => {
  const input = command === 'engine' ? 'START 15\nEND\n' : 'h8 i9\n';
  const args = ['--no-addons', built('bin.js'), command, ...(command === 'engine' ? [] : ['-'])];
  expect(spawnSync(process.execPath, args, { input, encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});
