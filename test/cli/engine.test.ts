import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../../cli/engine/protocol.ts';
import manifest from '../../package.json' with { type: 'json' };

function talk(...lines) {
  const engine = new Engine();
  return ['INFO timeout_turn 0', ...lines]
    .flatMap((line) => line.split('|'))
    .flatMap((line) => engine.answerTo(line) ?? []);
}

const ERROR = expect.stringMatching(/^ERROR \w/);
const MOVE = expect.stringMatching(/^\d+,\d+$/);

test('a board is read in any order, with the column first, and the rule decides what wins', () => {
  // The engine's gap at 4,2 makes six. The opponent threatens five at 9,4.
  const board = 'BOARD|9,0,2|9,1,2|9,2,2|9,3,2|6,2,1|1,2,1|14,14,2|2,2,1|3,2,1|5,2,1|DONE';
  expect(talk('START 15', board, 'INFO rule 1', board)).toEqual(['OK', '4,2', '9,4']);
});

test('it follows turns, take-backs and restarts', () => {
  expect(talk('start 20', ' BEGIN\r', 'TURN 10,10', 'TAKEBACK 10,10', 'TURN 10, 10', 'RESTART', 'BEGIN')).toEqual([
    'OK',
    '10,10',
    ERROR,
    'OK',
    MOVE,
    'OK',
    '10,10',
  ]);
});

test.each([
  ['BEGIN', [ERROR]],
  ['START 4|START 33|START x|START 5|START 32', [ERROR, ERROR, ERROR, 'OK', 'OK']],
  ['start 15 15|BEGIN|START 20,20|BEGIN', ['OK', '7,7', 'OK', '10,10']],
  ['START 15 20|START 1 5|START 15 15 15|START', [ERROR, ERROR, ERROR, ERROR]],
  ['START 15|TURN 15,0|TURN a|TAKEBACK 1,1|BEGIN', ['OK', ERROR, ERROR, ERROR, '7,7']],
  ['START 15|INFO rule 4|TURN 0,0|INFO rule 0|TURN 0,0', ['OK', ERROR, MOVE]],
  ['START 15|INFO max_memory 1000|BEGIN|INFO max_memory 0|BEGIN', ['OK', ERROR, '7,7']],
  ['START 15|BOARD|1,1,3|DONE|BOARD|1,1,1|1,1,2|DONE|BEGIN', ['OK', ERROR, ERROR, '7,7']],
  ['INFO folder C:\\a b||INFO|SWAP2BOARD', ['UNKNOWN']],
  ['ABOUT', [expect.stringMatching(/^name="serverless-tictactoe", version="[\d.]+"$/)]],
])('%s', (lines, answers) => expect(talk(lines)).toEqual(answers));

test('the package has a command named pbrain-, which plays when it is started with no arguments', () => {
  const program = manifest.bin['pbrain-serverless-tictactoe'];
  const [command, ...args] = process.platform === 'win32' ? [process.execPath, program] : [program];
  const input = 'start 15 15\r\nBEGIN\r\nEND\r\n';
  expect(execFileSync(command, args, { input, encoding: 'utf8' })).toBe('OK\n7,7\n');
});

test.each([
  ['INFO timeout_turn 500', 500],
  ['INFO timeout_turn 30000|INFO timeout_match 60000|INFO time_left 6000', 300],
])('on a machine that is far slower than it expects, it keeps to %s', (limits, ms) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => ++now);
  onTestFinished(() => clock.mockRestore());
  expect(talk('START 15', limits, 'BOARD|7,7,2|8,8,1|6,8,2|DONE')).toEqual(['OK', MOVE]);
  expect(now).toBeLessThan(ms);
  expect(now).toBeGreaterThan(ms / 3);
});
