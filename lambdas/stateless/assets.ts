import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Answer, jsonText } from '../http/answer.ts';

/** The files that the build puts beside the stateless function's bundle. */
export const ASSET_FILES = {
  openApi: 'openapi.json',
  page: 'page.html',
  pagePolicy: 'page-policy.txt',
  worker: 'worker.js',
} as const;

/** Gives an answer compressed, if the caller takes that. An HTTP API compresses nothing itself. */
export type Compressible = (takesGzip: boolean) => Answer;

/** The answers that never change. */
export type Assets = Readonly<Record<'openApi' | 'page' | 'worker', Compressible>>;

export function compressible({ statusCode, headers: own, body = '' }: Answer): Compressible {
  const headers = { ...own, vary: 'accept-encoding' };
  let gzipped: string | undefined;
  return (takesGzip) => {
    if (!takesGzip) return { statusCode, headers, body };
    gzipped ??= gzipSync(body).toString('base64');
    return { statusCode, headers: { ...headers, 'content-encoding': 'gzip' }, body: gzipped, isBase64Encoded: true };
  };
}

export function readAssets(folder: string): Assets {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const forBrowser = (file: string, type: string, policy: string): Compressible => {
    const headers = {
      'content-type': `${type}; charset=utf-8`,
      'content-security-policy': policy,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
      'cache-control': 'no-cache',
    };
    return compressible({ statusCode: 200, headers, body: read(file) });
  };
  return {
    openApi: compressible(jsonText(200, read(ASSET_FILES.openApi))),
    page: forBrowser(ASSET_FILES.page, 'text/html', read(ASSET_FILES.pagePolicy)),
    // A worker is under the policy of its own script, not the page's.
    worker: forBrowser(ASSET_FILES.worker, 'text/javascript', "default-src 'none'"),
  };
}
