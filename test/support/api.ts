// A plain HTTP caller for tests. It shares no code with the typed client, and never retries.

/** `url` is a server's base URL. `send` defaults to fetch, and can be anything with its shape. */
export function apiAt(url, send = fetch) {
  async function call(method, path, { body, token, key, headers } = {}) {
    const response = await send(url + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(key && { 'idempotency-key': key }),
        ...headers,
      },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, body: text ? JSON.parse(text) : undefined };
  }

  /** A game's operations, with a token for each seat in `seats`. */
  function gameOf({ game, seats, invite }) {
    const path = `/v1/games/${game.id}`;
    const tokens = Object.fromEntries(seats.map(({ player, token }) => [player, token]));
    const move = (number, row, col, player = 2 - (number % 2)) =>
      call('PUT', `${path}/moves/${number}`, { token: tokens[player], body: { row, col } });
    return {
      id: game.id,
      created: game,
      path,
      tokens,
      invite,
      move,
      /** Plays `[row, col]` pairs from number `first` on, and returns their receipts. */
      async play(cells, first = 1) {
        const receipts = [];
        for (const [index, [row, col]] of cells.entries()) {
          const { status, body, text } = await move(first + index, row, col);
          if (status !== 201) throw new Error(`Move ${first + index} got ${status}: ${text}`);
          receipts.push(body);
        }
        return receipts;
      },
      read: async () => (await call('GET', path)).body,
      history: async (query = '') => (await call('GET', `${path}/moves${query}`)).body,
      async join(key = crypto.randomUUID()) {
        const answer = await call('POST', `${path}/join`, { key, body: { invite } });
        for (const { player, token } of answer.body.seats ?? []) tokens[player] = token;
        return answer;
      },
      resign: (player) => call('POST', `${path}/resign`, { token: tokens[player] }),
      rematch: (player) => call('POST', `${path}/rematch`, { token: tokens[player] }),
    };
  }

  async function create(options = {}, key = undefined) {
    const { status, body, text } = await call('POST', '/v1/games', { body: options, key });
    if (status > 201) throw new Error(`Creating a game got ${status}: ${text}`);
    return gameOf(body);
  }

  return { call, create, gameOf };
}
