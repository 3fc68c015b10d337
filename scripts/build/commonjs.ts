// The package's exports once more, as CommonJS, for what can't load an ES module: Jest, and TypeScript's `node16`.
// It runs after the declarations have been written.
import { cp, rm, writeFile } from 'node:fs/promises';
import type { BuildOptions } from 'esbuild';
import { built } from '../../lambdas/bundles.ts';
import { bundle, EXPORTS, PACKAGE_OPTIONS } from './build.ts';

const options = {
  ...PACKAGE_OPTIONS,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  // Jest refuses `import()` too.
  supported: { 'dynamic-import': false },
} satisfies BuildOptions;

// The rules, the client and the records must import nothing from Node.
const { index, client, records, ...onNode } = EXPORTS;
const url = { define: { 'import.meta.url': 'importMetaUrl' }, inject: ['scripts/build/import-meta-url.ts'] };
await Promise.all([
  bundle({ ...options, entryPoints: { index, client, records } }),
  bundle({ ...options, ...url, entryPoints: onNode }),
]);

// TypeScript takes a declaration's kind of module from the nearest manifest.
await rm(built('types-cjs'), { recursive: true, force: true });
await cp(built('types'), built('types-cjs'), { recursive: true });
await writeFile(built('types-cjs/package.json'), '{ "type": "commonjs" }\n');
