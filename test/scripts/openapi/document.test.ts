import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { PROBLEMS } from '../../../core/contract/problems.ts';
import { apiRoutes, takesSeat } from '../../../core/contract/routes.ts';
import { EXAMPLES } from '../../../scripts/openapi/examples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const kept = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));

test('docs/openapi.json is what the server serves (`npm run openapi` rewrites it)', async () => {
  expect((await server.api.call('GET', '/v1/openapi.json')).body).toEqual(kept);
});

test('the document and the API page name every error code', () => {
  for (const text of [kept.info.description, readFileSync('docs/reference/api.md', 'utf8')]) {
    for (const code of Object.keys(PROBLEMS)) expect(text).toContain(`\`${code}\``);
  }
});

test.each(apiRoutes)('%s is documented, with examples that fit its schemas', (name, route) => {
  const operation = kept.paths[route.path][route.method.toLowerCase()];
  const security = takesSeat(route)
    ? [{ seatToken: [] }]
    : route.guarded || name === 'updateLeague'
      ? [{}, { createKey: [] }]
      : [];
  expect(operation).toMatchObject({ operationId: name, security });
  const { request = {}, answer = {} } = EXAMPLES[name];
  expect(v.safeParse(route.body, request).issues).toBeUndefined();
  if (typeof route.answer !== 'string') expect(v.safeParse(route.answer, answer).issues).toBeUndefined();
});
