import { gzipSync } from 'node:zlib';
import type { Answer } from '../http/answer.ts';
import type { Headers } from '../http/request.ts';
import type { Assets } from './assets.ts';

/** `gzip`, unless it has the weight 0, which forbids it. */
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/i;

/** An HTTP API compresses nothing itself. */
export function getPage({ page, pagePolicy }: Assets, request: Headers): Answer {
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': pagePolicy,
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-cache',
    vary: 'accept-encoding',
  };
  if (!ACCEPTS_GZIP.test(request.get('accept-encoding') ?? '')) return { statusCode: 200, headers, body: page };
  const body = gzipSync(page).toString('base64');
  return { statusCode: 200, headers: { ...headers, 'content-encoding': 'gzip' }, body, isBase64Encoded: true };
}
