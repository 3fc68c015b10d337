// What a program or a script could name in an earlier release is still there.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { checkOut, RELEASES } from '../../scripts/releases.ts';
import { importReleased } from '../support/released.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const manifest = JSON.parse(read('package.json'));
const command = (...args) => execFileSync(process.execPath, [built('bin.js'), ...args], { encoding: 'utf8' });
const missing = (wanted, found) => wanted.filter((name) => !found.includes(name));

/** Where each export's source was in 1.0 and 1.1. */
const SOURCES = { index: 'lambdas/rules', client: 'client', cdk: 'infra/cdk', server: 'infra/local' };

describe.each(Object.keys(RELEASES))('of release %s', (version) => {
  const tree = checkOut(version);
  const released = JSON.parse(read(tree, 'package.json'));

  test.each(['scripts', 'exports', 'bin'])("package.json's %s remain", (field) => {
    expect(missing(Object.keys(released[field]), Object.keys(manifest[field]))).toEqual([]);
  });

  test('every exported value remains', async () => {
    const entries = Object.keys(released.exports).map((path) => path.slice(2) || 'index');
    for (const entry of entries.filter((name) => name !== 'package.json')) {
      const before = await importReleased(version, `export * from './${SOURCES[entry]}/index.ts';`);
      expect(missing(Object.keys(before), Object.keys(await import(built(`${entry}.js`)))), entry).toEqual([]);
    }
  });

  test('every flag of the server remains', async () => {
    const { HELP } = await importReleased(version, "export { HELP } from './infra/local/flags.ts';");
    const flagsIn = (help) => help.match(/(?<=^ +)--[\w-]+/gm);
    expect(missing(flagsIn(HELP), flagsIn(command('--help')))).toEqual([]);
  });

  test('every operation and schema of the OpenAPI document keeps its name', () => {
    const namesIn = (folder) => {
      const { paths, components } = JSON.parse(read(folder, 'docs/openapi.json'));
      const operations = Object.entries(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, { operationId }]) => `${method} ${path} ${operationId}`),
      );
      return [...operations, ...Object.keys(components.schemas)];
    };
    expect(missing(namesIn(tree), namesIn('.'))).toEqual([]);
  });
});

test('every module that 1.1 built directly into dist is still built', async () => {
  const { PACKAGE_OPTIONS } = await importReleased('1.1', "export * from './infra/build/build.ts';");
  const files = Object.keys(PACKAGE_OPTIONS.entryPoints).map((name) => `${name}.js`);
  expect(missing(files, readdirSync(built('')))).toEqual([]);
});

test('--version prints the version of package.json, which no earlier release has', () => {
  expect(command('--version')).toBe(`${manifest.version}\n`);
  expect(Object.keys(RELEASES).filter((version) => manifest.version.startsWith(`${version}.`))).toEqual([]);
});
