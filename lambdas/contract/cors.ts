/** The gateway applies this, not the handlers, so that its own answers (such as 429) are readable in a browser too. */
export const CORS = {
  allowMethods: ['GET', 'POST', 'PUT'],
  allowHeaders: ['authorization', 'content-type', 'idempotency-key', 'if-none-match'],
  exposeHeaders: ['etag', 'location', 'retry-after', 'date'],
  maxAgeSeconds: 7200,
} as const;
