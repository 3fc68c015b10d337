// dynalite, a DynamoDB engine. It is loaded only when one of these is called.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { listen } from '../listen.ts';
import type { Running } from '../options.ts';

/** Serves dynalite on a free port, for functions in other processes. It keeps its tables in memory. */
export async function startEngine({ host = '127.0.0.1' }: { host?: string } = {}): Promise<Running> {
  const { default: dynalite } = await import('dynalite');
  const server = dynalite({ createTableMs: 0 });
  // dynalite rethrows a request's error, so a caller that died in mid-request would take the engine with it.
  server.on('request', (request) => request.removeAllListeners('error'));
  return listen(server, host, 0);
}

/** It prints its port, and ends when its input does, which is at the latest when its parent dies. */
const ENGINE_SCRIPT = `
  const [, dynalite, path] = process.argv;
  process.on('uncaughtException', (error) => {
    require('node:fs').writeSync(2, (error.cause ?? error).message);
    process.exit(1);
  });
  process.stdin.on('close', () => process.exit()).resume();
  const server = require(dynalite)({ path }).listen(0, '127.0.0.1', () => console.log('%s', server.address().port));`;

export interface SpawnedEngine {
  readonly url: string;
  /** Ends it, and gives the reason if it had failed. */
  stop(): Promise<string | undefined>;
}

/**
 * Serves a LevelDB folder from a process of its own, because a damaged folder ends the process that reads it.
 * `dynalite` is that package's main file.
 */
export async function spawnEngine(dynalite: string, path: string): Promise<SpawnedEngine> {
  // The parent's options may load a debugger or a test runner.
  const env = { ...process.env, NODE_OPTIONS: undefined };
  const child = spawn(process.execPath, ['--eval', ENGINE_SCRIPT, dynalite, path], { env });
  const failure = Promise.all([text(child.stderr), once(child, 'exit')]).then(([reason]) => reason || undefined);
  const [port] = await Promise.race([once(child.stdout, 'data'), failure.then(() => [])]);
  if (port === undefined) throw new Error((await failure) ?? 'dynalite did not start');
  return {
    url: `http://127.0.0.1:${Number(String(port))}`,
    stop() {
      child.kill('SIGKILL');
      return failure;
    },
  };
}
