// `npm run rehearse`. This part fetches what is needed. The rest runs in Linux namespaces of its own, where the only
// network is loopback, no variable of the shell is set, and every process ends with the first.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { built } from '../../lambdas/bundles.ts';
import { buildPrevious } from '../previous-release.ts';

const ROOT = built('..');
const NAMESPACES = ['--map-root-user', '--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'];
const PATH = [dirname(process.execPath), process.env.PATH, '/usr/sbin', '/sbin'].join(':');

const trial = spawnSync('unshare', [...NAMESPACES, 'ip', 'link', 'set', 'lo', 'up'], {
  env: { PATH },
  encoding: 'utf8',
});
if (trial.status !== 0) {
  const cause = trial.error?.message ?? trial.stderr.trim();
  console.error(`The rehearsal needs Linux with user namespaces, and the commands unshare and ip. (${cause})`);
  process.exit(1);
}
execFileSync('bash', ['.ci/python-tools', 'ministack'], { cwd: ROOT, stdio: 'inherit' });

const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
const folder = mkdtempSync(join(tmpdir(), 'tictactoe-rehearsal-'));
try {
  const previous = buildPrevious(folder);

  // The queues and the CDK's own bucket refuse plain HTTP. Node reads what it trusts as it starts, so this comes first.
  const certificate = join(folder, 'certificate.pem');
  const key = join(folder, 'key.pem');
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost';
  const names = 'subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:*.execute-api.localhost';
  execFileSync('openssl', [...request.split(' '), '-addext', names, '-out', certificate, '-keyout', key], {
    stdio: 'pipe',
  });
  const tls = { NODE_EXTRA_CA_CERTS: certificate, MINISTACK_SSL_CERT: certificate, MINISTACK_SSL_KEY: key };

  const inside = [process.execPath, '--import=tsx', 'scripts/rehearsal/steps.ts', folder, previous];
  const child = spawn('unshare', [...NAMESPACES, ...inside], {
    cwd: ROOT,
    env: { PATH, HOME: folder, TMPDIR: folder, ...tls },
    stdio: ['pipe', 'inherit', 'inherit'],
    // Ctrl-C must not end `unshare`, which waits until every process that could write to the folder has gone.
    detached: true,
  });
  stop.signal.addEventListener('abort', () => child.stdin.end());
  const [code] = await once(child, 'close');
  process.exitCode = code ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
