import type { Advice } from '../core/bot/choose-move.ts';
import type { HintOptions } from '../core/bot/hint.ts';
import type { GameView, Move, Seat } from '../core/contract/answers.ts';
import { MAX_LISTED } from '../core/contract/limits.ts';
import type { CreateRequest } from '../core/contract/requests.ts';
import { playerOf } from '../core/rules/board.ts';
import type { Judgement, JudgeOptions, ListedMove } from '../core/rules/judge.ts';
import { type AsUser, type InLeague, leagueHeader } from './headers.ts';
import { newKey } from './key.ts';
import { type LeagueCalls, leagueCalls } from './leagues.ts';
import { pages } from './pages.ts';
import { Push } from './push.ts';
import type { AnswerTo, RequestTo, RouteKey } from './routes.ts';
import { type KnownGame, knownGame, type Reader, type SavedGame, type SeatedGame, seatedGame } from './seated-game.ts';
import { type Abortable, Transport, type TransportOptions } from './transport.ts';
import { type WatchOptions, type WatchSettings, watch } from './watch.ts';

export interface ClientOptions extends TransportOptions, WatchSettings, AsUser, InLeague {
  /** The secret of a deployment that has a `createKeyHash`. It is sent only to create games, ask for hints and change a league. */
  readonly createKey?: string;
}

export type GameOptions = Omit<CreateRequest, 'moves'> & { readonly moves?: readonly ListedMove[] | null };

interface PictureOptions {
  /** Names the rows and columns as people do, such as h8, instead of numbering them from 0. */
  readonly axes?: 'names';
  /** Shows the board after this many moves, instead of as it is now. */
  readonly upToMove?: number;
}

interface Keyed extends Abortable, AsUser {
  /** From `newKey()`. Keep it, and the same call gets the same seats even after a restart. It is a secret. */
  readonly key?: string;
}

interface Listing extends Abortable, AsUser {
  readonly status?: 'open' | 'ended';
}

/** Every call throws a `ProblemError`, or its signal's reason. */
export interface Client extends LeagueCalls {
  create(options?: GameOptions, call?: Keyed & InLeague): Promise<KnownGame>;
  join(id: string, invite: string, call?: Keyed & { readonly name?: string | null }): Promise<KnownGame>;
  /** A user's games, the newest first. Pages are read as the loop goes on, so leave it when you have enough. */
  games(call?: Listing): AsyncGenerator<KnownGame, void>;
  /** Ends a user's open games, and takes the user out of every game and league. It resolves when that is done. */
  erase(call?: Abortable & AsUser): Promise<void>;
  /** As the operator: the games of the user with this id. */
  userGames(userId: string, call?: Listing): AsyncGenerator<GameView, void>;
  /** As the operator: erases the user with this id. */
  eraseUser(userId: string, call?: Abortable & AsUser): Promise<void>;
  /** Takes up seats that were kept. Moves are numbered on from `game`. */
  resume(game: GameView, seats: readonly Seat[]): KnownGame;
  /** Takes up a seated game from its saved form. Its first move begins with a read. */
  resume(saved: SavedGame, seats?: readonly Seat[]): SeatedGame;
  read(id: string, call?: Abortable): Promise<GameView>;
  /** All the moves, or those after a number. */
  moves(id: string, call?: Abortable & { readonly after?: number }): Promise<Move[]>;
  /** The game now and after each change. It ends when nothing more can change: it has a rematch, or was cancelled or erased. */
  watch(id: string, options?: WatchOptions): AsyncGenerator<GameView, void>;
  judge(moves: readonly ListedMove[], options?: JudgeOptions & Abortable): Promise<Judgement>;
  /** What the bot would play after these moves. */
  hint(moves: readonly ListedMove[], options?: Omit<HintOptions, 'effort'> & Abortable): Promise<Advice>;
  /** The address of the board's picture. With the game's `version` in it, a chat that caches by address shows each anew. */
  pictureUrl(game: Pick<GameView, 'id' | 'version'>, options?: PictureOptions): string;
  /** The address of the game as SGF. */
  recordUrl(game: Pick<GameView, 'id'>): string;
  /** One call of any route that answers with JSON, sent again like the others. It adds none of the client's keys. */
  request<Key extends RouteKey>(route: Key, request: RequestTo<Key>): Promise<AnswerTo<Key>>;
  /** The server's time in epoch milliseconds, for counting down to a `deadline` where the local clock is wrong. */
  now(): number;
}

export function createClient(url: string | URL, options: ClientOptions = {}): Client {
  const transport = new Transport(url, options);
  const { pollMs = 1000, WebSocket: Socket = globalThis.WebSocket } = options;
  const push = Socket ? new Push(transport, Socket) : undefined;

  const reader: Reader = {
    read: (...call) => client.read(...call),
    watch: (...call) => client.watch(...call),
    leagueKey: options.leagueKey,
  };
  const creating = { authorization: options.createKey && `Bearer ${options.createKey}` };

  const asNewcomer = ({ key = newKey(), userKey = options.userKey }: Keyed) => ({
    'idempotency-key': key,
    'user-key': userKey,
  });

  function resume(game: GameView, seats: readonly Seat[]): KnownGame;
  function resume(saved: SavedGame, seats?: readonly Seat[]): SeatedGame;
  function resume(from: GameView | SavedGame, seats?: readonly Seat[]): SeatedGame {
    if ('moveCount' in from) return knownGame(reader, transport, { game: from, seats: [...(seats ?? [])] });
    return seatedGame(reader, transport, { ...from, seats: seats ?? from.seats }, undefined);
  }

  const client: Client = {
    ...leagueCalls(transport, options, creating.authorization),
    async create({ moves, ...rest } = {}, call = {}) {
      const headers = { ...asNewcomer(call), ...creating, ...leagueHeader(call.leagueKey ?? options.leagueKey) };
      const body = { ...rest, moves: moves && compact(moves) };
      return knownGame(
        reader,
        transport,
        await transport.send('POST /v1/games', { body, headers, signal: call.signal }),
      );
    },
    async join(id, invite, { name, signal, ...call } = {}) {
      const request = { params: { id }, body: { invite, name }, headers: asNewcomer(call), signal };
      return knownGame(reader, transport, await transport.send('POST /v1/games/{id}/join', request));
    },
    async *games({ status, userKey = options.userKey, signal } = {}) {
      const headers = { 'user-key': userKey };
      const read = (after?: string) =>
        transport.send('GET /v1/me/games', { query: { status, limit: MAX_LISTED, after }, headers, signal });
      for await (const { games } of pages(read)) for (const seated of games) yield knownGame(reader, transport, seated);
    },
    async erase({ userKey = options.userKey, signal } = {}) {
      const request = { headers: { 'user-key': userKey }, signal };
      for (let done = false; !done; ) ({ done } = await transport.send('DELETE /v1/me', request));
    },
    async *userGames(id, { status, userKey = options.userKey, signal } = {}) {
      const request = { params: { id }, headers: { 'user-key': userKey }, signal };
      const read = (after?: string) =>
        transport.send('GET /v1/users/{id}/games', { ...request, query: { status, limit: MAX_LISTED, after } });
      for await (const { games } of pages(read)) for (const { game } of games) yield game;
    },
    async eraseUser(id, { userKey = options.userKey, signal } = {}) {
      const request = { params: { id }, headers: { 'user-key': userKey }, signal };
      for (let done = false; !done; ) ({ done } = await transport.send('DELETE /v1/users/{id}', request));
    },
    resume,
    read: (id, { signal } = {}) => transport.send('GET /v1/games/{id}', { params: { id }, signal }),
    async moves(id, { after: first = 0, signal } = {}) {
      const read = (after = first) =>
        transport.send('GET /v1/games/{id}/moves', { params: { id }, query: { after }, signal });
      const moves: Move[] = [];
      for await (const page of pages(read)) moves.push(...page.moves);
      return moves;
    },
    watch: (id, watchOptions = {}) => watch({ transport, push, pollMs }, id, watchOptions),
    judge: (moves, { signal, ...board } = {}) =>
      transport.send('POST /v1/judge', { body: { ...board, moves: compact(moves) }, signal }),
    hint: (moves, { signal, ...board } = {}) =>
      transport.send('POST /v1/hint', { body: { ...board, moves: compact(moves) }, headers: creating, signal }),
    pictureUrl: ({ id, version }, { axes, upToMove } = {}) =>
      transport.urlOf('/v1/games/{id}/board.png', { id }, { version, axes, upToMove }),
    recordUrl: ({ id }) => transport.urlOf('/v1/games/{id}/record.sgf', { id }),
    request: (route, request) => transport.send(route, request),
    now: () => transport.now(),
  };
  return client;
}

/** Moves as pairs, so that any opening fits in a body. One that says more than its place does is sent as it is. */
function compact(moves: readonly ListedMove[]): readonly ListedMove[] {
  if (!Array.isArray(moves)) return moves;
  return moves.map((move, index) => {
    const { row, col, number = index + 1, player = playerOf(number), ...more } = move ?? {};
    const isPlain = number === index + 1 && player === playerOf(number) && Object.keys(more).length === 0;
    return isPlain && !Array.isArray(move) ? [row, col] : move;
  });
}
