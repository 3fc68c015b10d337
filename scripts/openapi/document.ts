import * as v from 'valibot';
import { GameEvent } from '../../core/contract/answers.ts';
import { RequiredLeagueKey } from '../../core/contract/headers.ts';
import { MAX_LEAGUES_OF_GAME, SECRET_KEY } from '../../core/contract/limits.ts';
import type { Fields } from '../../core/contract/parse.ts';
import { PROBLEMS } from '../../core/contract/problems.ts';
import { apiRoutes, type Route, takesSeat } from '../../core/contract/routes.ts';
import { EXAMPLES } from './examples.ts';
import { responsesOf } from './responses.ts';
import { componentSchemas, schemaFor } from './schemas.ts';

const DESCRIPTION = `Tic-tac-toe on any board from 2×2 to 10,000×10,000, in which a move counts exactly once.

Players are 1 (X, who moves first) and 2 (O). Rows and columns count from 0, and moves from 1.

Every request is safe to send again. After any 5xx, or no answer, the outcome is unknown: send the same request. To create or join safely, send an \`Idempotency-Key\`.

The API can grow, so ignore unknown fields, and treat an unknown error code by its status. The gateway answers unknown routes, very large bodies, throttling and its own failures itself, as \`{"message": …}\`. Every other error is an RFC 9457 problem, with one of these codes:

| status | code | meaning |
|---|---|---|
${Object.entries(PROBLEMS)
  .map(([code, { status, title }]) => `| ${status} | \`${code}\` | ${title} |`)
  .join('\n')}`;

const UUID_V4 = '^[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-4[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}$';

const KEY = SECRET_KEY.source.slice(1, -1);

/** Those that a caller sets as parameters. */
const HEADERS: Record<string, object> = {
  'idempotency-key': {
    name: 'Idempotency-Key',
    description: 'A fresh random UUID (version 4). It is a secret: whoever repeats it gets the same seats.',
    schema: { type: 'string', format: 'uuid', pattern: UUID_V4 },
  },
  'user-key': {
    name: 'User-Key',
    description: "A user's secret. There is no sign-up: make one at random, and send the same one for the same person.",
    schema: { type: 'string', pattern: SECRET_KEY.source },
  },
  'league-key': {
    name: 'League-Key',
    description:
      "A league's secret, made as a user's is. Whoever has it can put games in the league and list its results. For a game in several leagues, send up to four, with commas between them.",
    schema: { type: 'string', pattern: `^${KEY}(,${KEY}){0,${MAX_LEAGUES_OF_GAME - 1}}$` },
  },
  'if-none-match': { name: 'If-None-Match', description: 'An earlier `ETag`.', schema: { type: 'string' } },
};

const ONE_LEAGUE_KEY = {
  name: 'League-Key',
  description: "One league's secret.",
  schema: { type: 'string', pattern: SECRET_KEY.source },
};

const WEBHOOK = {
  operationId: 'gameEvent',
  summary: 'A game has a new version',
  description:
    'Sent where the deployment has a webhook, at least once and in any order. Keep the highest `game.version`.',
  security: [{ webhookSecret: [] }],
  requestBody: { required: true, content: { 'application/json': { schema: schemaFor(GameEvent) } } },
  responses: {
    '2XX': { description: 'Taken. Answer within five seconds, or it is sent again.' },
    403: {
      description:
        "Refused for good. Use this for a wrong secret: a 401 or 407 can de-authorise EventBridge's connection.",
    },
    429: { description: 'It is sent again later.' },
    '5XX': { description: 'It is sent again later.' },
  },
};

/** The OpenAPI document, as it is served and kept in the repository. */
export function openApiText(): string {
  const examples = new Map(Object.entries(EXAMPLES));
  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of apiRoutes) {
    const example = examples.get(operationId);
    paths[route.path] = {
      ...paths[route.path],
      [route.method.toLowerCase()]: {
        operationId,
        tags: [route.path.includes('/games') ? 'games' : 'general'],
        summary: route.summary,
        description: example?.description,
        security: takesSeat(route)
          ? [{ seatToken: [] }]
          : route.guarded || route.headers.entries.authorization
            ? [{}, { createKey: [] }]
            : [],
        parameters: [...parameters(route.params, 'path'), ...parameters(route.query, 'query'), ...headers(route)],
        requestBody: requestBody(route.body, example?.request),
        responses: responsesOf(route, example?.answer),
      },
    };
  }
  const document = {
    openapi: '3.1.0',
    info: {
      title: 'serverless-tictactoe',
      version: '1',
      description: DESCRIPTION,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/', description: 'The host that serves this document.' }],
    paths,
    webhooks: { gameEvent: { post: WEBHOOK } },
    components: {
      schemas: componentSchemas(),
      securitySchemes: {
        seatToken: { type: 'http', scheme: 'bearer', description: 'The token that came with your seat.' },
        webhookSecret: {
          type: 'http',
          scheme: 'bearer',
          description: "The deployment's secret, which the receiver checks.",
        },
        createKey: { type: 'http', scheme: 'bearer', description: 'Needed only where the deployment has one.' },
      },
    },
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

function parameters({ entries }: Fields, place: 'path' | 'query'): object[] {
  return Object.entries(entries).map(([name, schema]) => ({
    name,
    in: place,
    required: place === 'path',
    schema: schemaFor(schema),
  }));
}

function headers(route: Route): object[] {
  return Object.entries(route.headers.entries).flatMap(([name, schema]) => {
    const header = schema === RequiredLeagueKey ? ONE_LEAGUE_KEY : HEADERS[name];
    return header ? { in: 'header', required: !v.is(v.object({ [name]: schema }), {}), ...header } : [];
  });
}

function requestBody(body: Fields, example: object | undefined): object | undefined {
  const fields = Object.values(body.entries);
  if (fields.length === 0) return undefined;
  return {
    required: fields.some(({ type }) => type !== 'nullish'),
    content: { 'application/json': { schema: schemaFor(body), example } },
  };
}
