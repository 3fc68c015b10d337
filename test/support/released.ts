// The previous release's code, taken from git. It needs the repository's history, so `npm test` doesn't use it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { checkOut } from '../../scripts/previous-release.ts';

/** Imports `source`, a module whose relative imports lead into that release's tree, and whose packages are today's. */
export async function importReleased(source) {
  const folder = checkOut();
  // Released code finds its bundles from here.
  const outfile = join(folder, 'dist', `${crypto.randomUUID()}.mjs`);
  const stdin = { contents: source, resolveDir: folder };
  await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}
