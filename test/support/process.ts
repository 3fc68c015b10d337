import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { built } from '../../lambdas/bundles.ts';

/** A new folder, and a function that removes it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tictactoe-'));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/**
 * Runs a command that prints "listening on URL": the built server unless `command` names another.
 * Resolves once it listens, or once it has exited, in which case `url` is undefined.
 */
export async function spawnServer(args, { command = [process.execPath, built('bin.js')], ...options } = {}) {
  const child = spawn(command[0], [...command.slice(1), ...args], options);
  const output = { stdout: '', stderr: '' };
  const exited = once(child, 'close').then(([code]) => code);
  const listening = new Promise((resolve) => {
    for (const stream of ['stdout', 'stderr']) {
      child[stream].on('data', (chunk) => {
        output[stream] += chunk;
        const url = output.stdout.match(/listening on (\S+)\n/)?.[1];
        if (url) resolve(url);
      });
    }
  });
  const url = await Promise.race([listening, exited.then(() => undefined)]);
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  return { url, child, output, exited, stop };
}
