// MiniStack, and the real CDK CLI pointed at it. Only for use inside the rehearsal's namespaces.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { appendFileSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { built } from '../../lambdas/bundles.ts';

export const ROOT = built('..');

/** The network is the rehearsal's own, so the port is free. */
const PORT = 4566;
const ENDPOINT = `https://127.0.0.1:${PORT}`;

export interface Emulator {
  /** Makes an HTTP API's address lead to the emulator, which spells it without TLS. */
  reach(url: string): string;
  /** The last errors that it and its functions have logged. */
  errors(): string[];
}

export async function startEmulator(folder: string): Promise<Emulator> {
  if (process.pid !== 1 || Object.keys(networkInterfaces()).length > 0) throw new Error('Use "npm run rehearse".');
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  const hosts = join(folder, 'hosts');
  const log = join(folder, 'emulator.log');
  writeFileSync(hosts, '127.0.0.1 localhost\n');
  execFileSync('mount', ['--bind', hosts, '/etc/hosts']);

  Object.assign(process.env, {
    AWS_ENDPOINT_URL: ENDPOINT,
    AWS_ENDPOINT_URL_S3: ENDPOINT,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: '1',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
  });
  const own = {
    BIND_HOST: '127.0.0.1',
    GATEWAY_PORT: String(PORT),
    SFTP_ENABLED: '0',
    IOT_MTLS_ENABLED: '0',
    DOCKER_HOST: `unix://${join(folder, 'no-engine')}`,
    USE_SSL: '1',
    // Checks signatures and IAM policies.
    AUTH: 'true',
  };
  const output = openSync(log, 'a');
  spawn(join(ROOT, '.venv/ministack/bin/ministack'), {
    cwd: folder,
    env: { ...process.env, ...own },
    stdio: ['ignore', output, output],
  });
  await until('The emulator did not start.', () => fetch(`${ENDPOINT}/_ministack/health`).catch(() => false));
  return {
    reach(url) {
      const { host, hostname } = new URL(url);
      appendFileSync(hosts, `127.0.0.1 ${hostname}\n`);
      return `https://${host}`;
    },
    errors: () =>
      readFileSync(log, 'utf8')
        .split('\n')
        .filter((line) => /ERROR|Error/.test(line))
        .slice(-5),
  };
}

/** Resolves to what a command has printed, and rejects with that if it fails. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error: Error & { stdout: string }) => {
    throw new Error(`${error.message}${error.stdout}`.split('\n').slice(-30).join('\n'));
  });
  return stdout;
}

export const cdk = (cwd: string, ...args: string[]): Promise<string> =>
  run(cwd, join(ROOT, 'node_modules/.bin/cdk'), ...args, '--no-color');

const PATIENCE_MS = 30_000;

export async function until(failure: string, isSo: () => Promise<unknown>, patienceMs = PATIENCE_MS): Promise<void> {
  for (const end = Date.now() + patienceMs; !(await isSo()); await sleep(200)) {
    if (Date.now() > end) throw new Error(failure);
  }
}
