import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();
const getPage = (encoding) => fetch(`${server.url}/`, { headers: { 'accept-encoding': encoding } });

test('the page is sent in under 50 KB', async () => {
  const { headers } = await getPage('gzip, deflate, br');
  expect(headers.get('content-encoding')).toBe('gzip');
  expect(Number.parseInt(headers.get('content-length'), 10)).toBeLessThan(50_000);
});

test.each(['identity', 'br, gzip;q=0'])('it is the same page, uncompressed, for %s', async (encoding) => {
  const plain = await getPage(encoding);
  expect(plain.headers.get('content-encoding')).toBeNull();
  expect(await plain.text()).toBe(await (await getPage('gzip;q=0.5')).text());
});

test("the policy allows the page's own script, style and worker, its API and API Gateway's sockets, and nothing else", async () => {
  const response = await getPage('gzip');
  const html = await response.text();
  const hashes = (tag) =>
    [...html.matchAll(new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 'gs'))].map(
      ([, text]) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`,
    );
  const directives = response.headers
    .get('content-security-policy')
    .split('; ')
    .map((each) => each.split(' '));
  expect(Object.fromEntries(directives.map(([name, ...sources]) => [name, sources]))).toEqual({
    'default-src': ["'none'"],
    'script-src': hashes('script'),
    'style-src': hashes('style'),
    'img-src': ['data:'],
    'connect-src': ["'self'", 'wss://*.amazonaws.com'],
    'worker-src': ["'self'"],
    'trusted-types': ['worker'],
    'base-uri': ["'none'"],
    'form-action': ["'none'"],
    'frame-ancestors': ["'none'"],
    'require-trusted-types-for': ["'script'"],
  });
});

test('it names no other host, and brings its own icon', async () => {
  const html = await (await getPage('gzip')).text();
  expect(new Set(html.match(/https?:\/\/[\w.]+/g))).toEqual(new Set(['http://www.w3.org']));
  expect(html).toMatch(/rel="icon"\s+href="data:/);
});

test("the worker's script is apart from the page, and may load nothing", async () => {
  const response = await fetch(`${server.url}/worker.js`);
  expect(response.headers.get('content-type')).toBe('text/javascript; charset=utf-8');
  expect(response.headers.get('content-security-policy')).toBe("default-src 'none'");
  expect(await response.text()).toContain('RecordError');
  expect(await (await getPage('gzip')).text()).not.toContain('RecordError');
});
