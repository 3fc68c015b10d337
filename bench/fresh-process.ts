import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const OFFLINE = {
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
};

/** Runs an ES module in a new Node process, and returns the JSON of its last line of output. */
export async function inFreshProcess(source, env = {}, execPath = process.execPath) {
  const node = [execPath, '--input-type=module', '--eval', source];
  // Through a shell, because a direct child would start with this process's peak memory as its own.
  const { stdout } = await promisify(execFile)('sh', ['-c', '"$@"; exit', 'sh', ...node], {
    maxBuffer: 2 ** 26,
    env: { ...OFFLINE, AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true', ...env },
  });
  return JSON.parse(stdout.trimEnd().split('\n').at(-1));
}
