// What a program that follows the previous release's manual can name is still there.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import manifest from '../../package.json' with { type: 'json' };
import { checkOut, PREVIOUS_VERSION } from '../../scripts/previous-release.ts';
import { importReleased } from '../support/released.ts';

const command = (...args) => execFileSync(process.execPath, [built('bin.js'), ...args], { encoding: 'utf8' });
const missing = (wanted, found) => wanted.filter((name) => !found.includes(name));

test('every exported value remains', async () => {
  const { EXPORTS } = await importReleased("export { EXPORTS } from './scripts/build/build.ts';");
  for (const [entry, source] of Object.entries(EXPORTS)) {
    const before = await importReleased(`export * from './${source}';`);
    const now = await import(entry === 'index' ? manifest.name : `${manifest.name}/${entry}`);
    expect(missing(Object.keys(before), Object.keys(now)), entry).toEqual([]);
  }
});

test('every command, and every flag of the server, remains', async () => {
  const { HELP } = await importReleased("export { HELP } from './cli/serve.ts';");
  const namesIn = (help) => help.match(/(?<=^ {2})[\w-]+/gm);
  expect(missing(namesIn(HELP), namesIn(command('--help')))).toEqual([]);
});

test('every operation and schema of the OpenAPI document keeps its name', () => {
  const namesIn = (folder) => {
    const { paths, components } = JSON.parse(readFileSync(join(folder, 'docs/openapi.json'), 'utf8'));
    const operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { operationId }]) => `${method} ${path} ${operationId}`),
    );
    return [...operations, ...Object.keys(components.schemas)];
  };
  expect(missing(namesIn(checkOut()), namesIn('.'))).toEqual([]);
});

test('--version prints a new version, with which the changelog begins', () => {
  expect(command('--version')).toBe(`${manifest.version}\n`);
  const releases = readFileSync('CHANGELOG.md', 'utf8').match(/(?<=^## ).*/gm);
  expect(releases.slice(0, 2)).toEqual([manifest.version.replace(/\.\d+$/, ''), PREVIOUS_VERSION]);
});
