// Which way imports may point. Biome refuses circles.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const ON_NODE = ['core', 'packages', 'node'];
const IN_BROWSER = ['core', 'client/index.ts', 'packages/@preact/signals'];
const FEATURE = [...ON_NODE, 'lambdas/store', 'lambdas/http', 'lambdas/kernel'];

/** What each folder may import besides its own files. `node` is Node's modules, and `packages` is any of npm's. */
const MAY_IMPORT = {
  'core/rules': [],
  'core/bot': ['core/rules'],
  'core/review': ['core/rules', 'core/bot'],
  'core/contract': ['core/rules', 'packages/valibot'],
  'core/records': ['core/rules', 'core/contract', 'packages/@sabaki/sgf'],
  'lambdas/store': ['core/rules', 'core/contract', 'packages', 'node'],
  'lambdas/http': [...ON_NODE, 'lambdas/store/table.ts'],
  'lambdas/stateless': [...ON_NODE, 'lambdas/http'],
  'lambdas/budget': [...ON_NODE, 'lambdas/http'],
  'lambdas/kernel': FEATURE,
  'lambdas/entry': [...ON_NODE, 'lambdas'],
  ...Object.fromEntries(
    ['games', 'matching', 'users', 'leagues', 'pictures', 'push', 'events'].map((name) => [`lambdas/${name}`, FEATURE]),
  ),
  core: [],
  'lambdas/bundles.ts': ['node'],
  local: [...ON_NODE, 'lambdas'],
  'infra/sam': [...ON_NODE, 'infra', 'local'],
  infra: [...ON_NODE, 'lambdas'],
  cli: [...ON_NODE, 'lambdas', 'client', 'local', 'package.json'],
  client: ['core', 'packages/valibot'],
  'web/state': [...IN_BROWSER, 'web/words'],
  'web/words': [...IN_BROWSER, 'web/state'],
  'web/worker': [...IN_BROWSER, 'web/state'],
  'web/components': [...IN_BROWSER, 'packages/preact', 'web/state', 'web/words', 'web/worker'],
  'web/screens': [...IN_BROWSER, 'packages/preact', 'web'],
  web: [...IN_BROWSER, 'packages/preact'],
};

const isIn = (path, place) => `${path}/`.startsWith(`${place}/`);

function importsOf(file) {
  return [...readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport[ (])'(.+?)'/g)].map(([, name]) => {
    if (name.startsWith('.')) return posix.join(posix.dirname(file), name);
    return name.startsWith('node:') ? 'node' : `packages/${name}`;
  });
}

test.each(['core', 'lambdas', 'local', 'infra', 'cli', 'client', 'web'])('%s imports only what it may', (top) => {
  const files = readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll('\\', '/')}`);
  const wrong = files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => {
      const folder = Object.keys(MAY_IMPORT).find((place) => isIn(file, place));
      const isAllowed = (path) => folder && [folder, ...MAY_IMPORT[folder]].some((place) => isIn(path, place));
      return importsOf(file).flatMap((path) => (isAllowed(path) ? [] : `${file} imports ${path}`));
    });
  expect(wrong).toEqual([]);
});
