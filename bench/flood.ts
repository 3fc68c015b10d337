// Keeps 200 requests of one kind going to a server that floods.ts has started, until it is ended.
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_JUDGE_BYTES, MAX_JUDGE_MOVES } from '../core/contract/limits.ts';

const [kind, url, league] = process.argv.slice(2);

const keys = Buffer.from(`{${Array.from({ length: 380_000 }, (_, at) => `"${at.toString(36)}x":0`)}}`);
const moves = Array.from({ length: MAX_JUDGE_MOVES }, (_, at) => ({
  row: at % 9000,
  col: Math.floor(at / 9000),
  player: 1 + (at % 2),
}));
const longest = Buffer.from(JSON.stringify({ size: 10_000, moves, explain: true }));
const almostAll = Buffer.alloc(MAX_JUDGE_BYTES - 1, ' ');
const judge = (length) => request(`${url}/v1/judge`, { method: 'POST', headers: { 'content-length': length } });

const SEND = {
  standings: () => request(`${url}/v1/leagues/${league}/standings?limit=100`).end(),
  keys: () => judge(keys.length).end(keys),
  longest: () => judge(longest.length).end(longest),
  unfinished() {
    const sending = judge(MAX_JUDGE_BYTES);
    sending.write(almostAll);
    return sending;
  },
};

async function keepSending() {
  for (;;) {
    await new Promise((resolve) =>
      SEND[kind]()
        .on('response', (response) => response.on('close', resolve).on('error', resolve).resume())
        .on('error', () => sleep(100).then(resolve)),
    );
  }
}

process.on('disconnect', () => process.exit());
process.send('ready', () => Array.from({ length: 200 }, keepSending));
