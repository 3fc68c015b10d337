// Lets `npm start` and `npm test` work in a fresh clone. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @type {(path: string) => { version?: string, dependencies?: object, devDependencies?: object, packages?: Record<string, { version: string }> }} */
const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

const { dependencies, devDependencies } = read('package.json');
const { packages } = read('package-lock.json');
const installed = Object.keys({ ...dependencies, ...devDependencies })
  .map((name) => `node_modules/${name}`)
  .every((folder) => read(`${folder}/package.json`).version === packages?.[folder]?.version);

if (!installed) {
  console.error('Installing dependencies…');
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
