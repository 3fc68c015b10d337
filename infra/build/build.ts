import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type BuildOptions, build as esbuild } from 'esbuild';
import { ASSET_FILES } from '../../lambdas/open/assets.ts';
import { BUNDLES, built, bundleFolder } from '../built.ts';
import { openApiText } from '../openapi/document.ts';
import { buildPage } from './page.ts';

const ROOT = built('..');

/** How a Lambda function is bundled. The SDK is included, because loading the runtime's own copy is slower. */
export const FUNCTION_OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  // The SDK's ES modules can be tree-shaken, and its CommonJS ones can't.
  mainFields: ['module', 'main'],
  // Names are kept, so that a stack trace reads well without a source map.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
} as const satisfies BuildOptions;

/** What the package exports, by its name in dist/. */
const PACKAGE_ENTRIES = { index: 'lambdas/rules/index.ts', bin: 'infra/local/bin.ts' };

/** Builds everything that runs: the functions, the open function's assets, and the package's entries. */
export async function build(): Promise<void> {
  const { html, policy } = await buildPage();
  const asset = (file: string, text: string): Promise<void> => save(join(bundleFolder('open'), file), text);
  await Promise.all([
    asset(ASSET_FILES.page, html),
    asset(ASSET_FILES.pagePolicy, policy),
    asset(ASSET_FILES.openApi, openApiText()),
    ...BUNDLES.map((name) =>
      bundle({ ...FUNCTION_OPTIONS, entryPoints: { index: `lambdas/entry/${name}.ts` }, outdir: bundleFolder(name) }),
    ),
    bundle({
      entryPoints: PACKAGE_ENTRIES,
      outdir: built(''),
      bundle: true,
      platform: 'node',
      target: 'node20',
      format: 'esm',
      packages: 'external',
    }),
  ]);
}

async function bundle(options: BuildOptions): Promise<void> {
  const { outputFiles } = await esbuild({ ...options, absWorkingDir: ROOT, write: false });
  await Promise.all(outputFiles.map(({ path, text }) => save(path, text)));
}

/** Two commands may build at once, and a third be reading, so a file is replaced whole and only if it differs. */
async function save(path: string, text: string): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) === text) return;
  const draft = built(`.${crypto.randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  await rename(draft, path);
}
