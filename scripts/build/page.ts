import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build, type Metafile } from 'esbuild';
import { minify } from 'terser';
import { sgfAlone } from './sgf-alone.ts';

const source = (path: string): string => fileURLToPath(new URL(`../../web/${path}`, import.meta.url));

/** The web page as one document, the content security policy that fits it, and the script of its worker. */
export async function buildPage(): Promise<{ html: string; policy: string; worker: string; metafiles: Metafile[] }> {
  const [markup, style, script, worker] = await Promise.all([
    readFile(source('index.html'), 'utf8'),
    bundle('page.css'),
    bundle('main.tsx').then(squeezed),
    bundle('worker/main.ts'),
  ]);
  const html = markup
    .replace(/\s*\n\s*/g, '\n')
    // As functions, because a `$` in a replacement string is a pattern.
    .replace('</style>', (end) => style.text + end)
    .replace('</script>', (end) => script.text + end);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script.text)}`,
    `style-src ${hashOf(style.text)}`,
    'img-src data:',
    // 'self' covers the local server's socket. The deployed one is in a stack that is made later, so its host is unknown.
    "connect-src 'self' wss://*.amazonaws.com",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    'trusted-types worker',
  ];
  return { html, policy: policy.join('; '), worker: worker.text, metafiles: [script.metafile, worker.metafile] };
}

interface Bundle {
  readonly text: string;
  readonly metafile: Metafile;
}

/** Terser's output compresses 3% better than esbuild's, which keeps the first load under 50 KB. */
async function squeezed({ text, metafile }: Bundle): Promise<Bundle> {
  // Reading a signal subscribes to it, so no read may be dropped.
  const { code = text } = await minify(text, { module: true, ecma: 2020, compress: { pure_getters: false } });
  return { text: code, metafile };
}

async function bundle(entry: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    entryPoints: [source(entry)],
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome111', 'firefox121', 'safari16.4'],
    plugins: [sgfAlone],
    // Calls of Preact's `h` are shorter than those of the JSX runtime that the type checker uses.
    tsconfigRaw: { compilerOptions: { jsx: 'react', jsxFactory: 'h', jsxFragmentFactory: 'Fragment' } },
    inject: ['preact'],
    absWorkingDir: source('..'),
    write: false,
    metafile: true,
  });
  return { text: outputFiles.map(({ text }) => text).join(''), metafile };
}

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
