import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type BuildOptions, build as esbuild, type Metafile } from 'esbuild';
import { BUNDLES, built, bundleFolder } from '../../lambdas/bundles.ts';
import { ASSET_FILES } from '../../lambdas/stateless/assets.ts';
import manifest from '../../package.json' with { type: 'json' };
import { openApiText } from '../openapi/document.ts';
import { licensesOf } from './licenses.ts';
import { buildPage } from './page.ts';
import { sgfAlone } from './sgf-alone.ts';

const ROOT = built('..');

const NODE_OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  // The SDK's ES modules can be tree-shaken, and its CommonJS ones can't.
  mainFields: ['module', 'main'],
} as const satisfies BuildOptions;

/** How a Lambda function is bundled. The SDK is included, because loading the runtime's own copy is slower. */
export const FUNCTION_OPTIONS = {
  ...NODE_OPTIONS,
  outExtension: { '.js': '.mjs' },
  // Lambda puts credentials in the environment. The SDK imports its other providers only if it finds none there, and
  // they are a quarter of its code.
  external: [
    ...['ini', 'sso', 'login', 'process', 'web-identity', 'http'].map((name) => `@aws-sdk/credential-provider-${name}`),
    '@smithy/credential-provider-imds',
  ],
  // Names are kept, so that a stack trace reads well without a source map.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
} as const satisfies BuildOptions;

export const EXPORTS = {
  index: 'core/index.ts',
  client: 'client/index.ts',
  records: 'core/records/index.ts',
  cdk: 'infra/constructs/index.ts',
  server: 'local/index.ts',
};

/**
 * How the package's exports and command are bundled. Only what package.json installs for its users stays outside, so
 * they get the SDK of the lock file: a version range would in time bring them one that has dropped Node 20.
 */
export const PACKAGE_OPTIONS = {
  ...NODE_OPTIONS,
  entryPoints: { ...EXPORTS, bin: 'cli/main.ts', pbrain: 'cli/engine/pbrain.ts', worker: 'local/threads/worker.ts' },
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  outdir: built(''),
  plugins: [sgfAlone],
} satisfies BuildOptions;

/** Builds everything that runs: the functions, the stateless function's assets, and the package's entries. */
export async function build(): Promise<void> {
  const page = await buildPage();
  const asset = (file: string, text: string): Promise<void> => save(join(bundleFolder('stateless'), file), text);
  const metafiles = await Promise.all([
    ...BUNDLES.map((name) =>
      bundle({ ...FUNCTION_OPTIONS, entryPoints: { index: `lambdas/entry/${name}.ts` }, outdir: bundleFolder(name) }),
    ),
    bundle(PACKAGE_OPTIONS),
  ]);
  await Promise.all([
    asset(ASSET_FILES.page, page.html),
    asset(ASSET_FILES.pagePolicy, page.policy),
    asset(ASSET_FILES.worker, page.worker),
    asset(ASSET_FILES.openApi, openApiText()),
    save(built('licenses.txt'), licensesOf(ROOT, [...metafiles, ...page.metafiles])),
  ]);
}

export async function bundle(options: BuildOptions): Promise<Metafile> {
  const { outputFiles, metafile } = await esbuild({ ...options, absWorkingDir: ROOT, write: false, metafile: true });
  await Promise.all(outputFiles.map(({ path, text }) => save(path, text)));
  return metafile;
}

/** Two commands may build at once, and a third be reading, so a file is replaced whole and only if it differs. */
async function save(path: string, text: string): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) === text) return;
  const draft = built(`.${crypto.randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  await rename(draft, path);
}
