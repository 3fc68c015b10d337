// Keeps 200 requests of one kind going to a server that floods.ts has started, until it is ended.
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_JUDGE_BYTES } from '../core/contract/limits.ts';

const [kind, url, league] = process.argv.slice(2);

const keys = Buffer.from(`{${Array.from({ length: 380_000 }, (_, at) => `"${at.toString(36)}x":0`)}}`);
const almostAll = Buffer.alloc(MAX_JUDGE_BYTES - 1, ' ');
const judge = (length) => request(`${url}/v1/judge`, { method: 'POST', headers: { 'content-length': length } });

const SEND = {
  standings: () => request(`${url}/v1/leagues/${league}/standings?limit=100`).end(),
  keys: () => judge(keys.length).end(keys),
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
