import * as v from 'valibot';
import { GameView, GameWithSeats, Hint, History, Judgement, Live, Receipt } from './answers.ts';
import { AcceptsGzip, Bearer, IdempotencyKey, KnownTags, LeagueKeys, UserKey } from './headers.ts';
import { MAX_JUDGE_BYTES, MAX_JUDGE_MOVES } from './limits.ts';
import {
  CreateRequest,
  DrawPath,
  GamePath,
  HintRequest,
  HistoryQuery,
  JoinRequest,
  JudgeRequest,
  MovePath,
  MoveRequest,
  PictureQuery,
  RematchRequest,
} from './requests.ts';
import { bare, type Route } from './route.ts';
import { routesOfPeople } from './routes-of-people.ts';

export type { FunctionName, Route } from './route.ts';

export const COMMON_PROBLEMS = ['invalid_request', 'too_large', 'internal'] as const;

const asSeat = v.object({ authorization: Bearer });
const asAnyUser = { 'user-key': v.exactOptional(UserKey) };
const inAnyLeague = { 'league-key': v.exactOptional(LeagueKeys) };
const ifChanged = v.object({ 'if-none-match': KnownTags });
const compressible = v.object({ 'accept-encoding': AcceptsGzip });
const ofSocket = v.object({ host: v.optional(v.string(), '') });
const ofGame = ['game_not_found', 'unavailable'] as const;
const ofSeat = [...ofGame, 'unauthorized'] as const;
const ofNewcomer = ['banned', 'league_closed'] as const;

/** A seat's command that answers with the game. */
const bySeat = {
  ...bare,
  method: 'POST',
  servedBy: 'games',
  params: GamePath,
  headers: asSeat,
  answer: GameView,
  statuses: [200],
} as const;

/** The one source of the gateway's routes, the local server's routes and the OpenAPI document. */
export const routes = {
  judge: {
    ...bare,
    method: 'POST',
    path: '/v1/judge',
    servedBy: 'stateless',
    summary: 'Judge a list of moves',
    body: JudgeRequest,
    limit: { bytes: MAX_JUDGE_BYTES, moves: MAX_JUDGE_MOVES },
    costly: true,
    answer: Judgement,
    statuses: [200],
    problems: ['illegal_move'],
  },
  hint: {
    ...bare,
    method: 'POST',
    path: '/v1/hint',
    servedBy: 'stateless',
    summary: 'Ask the bot for a move',
    body: HintRequest,
    guarded: true,
    costly: true,
    answer: Hint,
    statuses: [200],
    problems: ['illegal_move', 'unauthorized', 'unavailable'],
  },
  createGame: {
    ...bare,
    method: 'POST',
    path: '/v1/games',
    servedBy: 'games',
    summary: 'Create a game',
    body: CreateRequest,
    headers: v.object({ 'idempotency-key': v.exactOptional(IdempotencyKey), ...asAnyUser, ...inAnyLeague }),
    guarded: true,
    creates: true,
    costly: true,
    answer: GameWithSeats,
    statuses: [201, 200],
    problems: [
      'key_reused',
      'illegal_move',
      'already_waiting',
      'game_over',
      'unauthorized',
      ...ofNewcomer,
      'unavailable',
    ],
  },
  playMove: {
    ...bare,
    method: 'PUT',
    path: '/v1/games/{id}/moves/{number}',
    servedBy: 'games',
    summary: 'Play a move',
    params: MovePath,
    body: MoveRequest,
    headers: asSeat,
    answer: Receipt,
    statuses: [201, 200],
    problems: [
      ...ofSeat,
      'off_board',
      'move_conflict',
      'not_started',
      'game_over',
      'out_of_sequence',
      'not_your_turn',
      'cell_taken',
    ],
  },
  getGame: {
    ...bare,
    method: 'GET',
    path: '/v1/games/{id}',
    servedBy: 'games',
    summary: 'Read a game',
    params: GamePath,
    headers: ifChanged,
    answer: GameView,
    statuses: [200, 304],
    problems: ofGame,
  },
  listMoves: {
    ...bare,
    method: 'GET',
    path: '/v1/games/{id}/moves',
    servedBy: 'games',
    summary: "List a game's moves",
    params: GamePath,
    query: HistoryQuery,
    answer: History,
    statuses: [200],
    problems: ofGame,
  },
  getPicture: {
    ...bare,
    method: 'GET',
    path: '/v1/games/{id}/board.png',
    servedBy: 'pictures',
    summary: 'Get a picture of the board',
    params: GamePath,
    query: PictureQuery,
    // Chat programs cache a picture by its address, so callers add something that changes.
    anyQuery: true,
    headers: ifChanged,
    costly: true,
    answer: 'image/png',
    statuses: [200, 304],
    problems: ofGame,
  },
  getRecord: {
    ...bare,
    method: 'GET',
    path: '/v1/games/{id}/record.sgf',
    servedBy: 'pictures',
    summary: 'Get the game as SGF',
    params: GamePath,
    costly: true,
    answer: 'application/x-go-sgf',
    statuses: [200],
    problems: ofGame,
  },
  joinGame: {
    ...bare,
    method: 'POST',
    path: '/v1/games/{id}/join',
    servedBy: 'games',
    summary: 'Join a game with its invite',
    params: GamePath,
    body: JoinRequest,
    headers: v.object({ 'idempotency-key': IdempotencyKey, ...asAnyUser }),
    answer: GameWithSeats,
    statuses: [201, 200],
    problems: [...ofSeat, ...ofNewcomer, 'game_full', 'game_over', 'key_reused'],
  },
  resign: {
    ...bySeat,
    path: '/v1/games/{id}/resign',
    summary: 'Resign a game',
    problems: [...ofSeat, 'not_started', 'game_over'],
  },
  rematch: {
    ...bare,
    method: 'POST',
    path: '/v1/games/{id}/rematch',
    servedBy: 'games',
    summary: 'Ask for a rematch',
    creates: true,
    costly: true,
    params: GamePath,
    body: RematchRequest,
    headers: v.object({ ...asSeat.entries, ...inAnyLeague }),
    answer: GameWithSeats,
    statuses: [201, 200],
    problems: [...ofSeat, ...ofNewcomer, 'game_not_over', 'game_over'],
  },
  accept: {
    ...bySeat,
    path: '/v1/games/{id}/accept',
    summary: 'Start a waiting rematch',
    problems: [...ofSeat, ...ofNewcomer],
  },
  cancel: {
    ...bySeat,
    path: '/v1/games/{id}/cancel',
    summary: 'Cancel a waiting game',
    problems: [...ofSeat, 'game_started'],
  },
  agreeDraw: {
    ...bySeat,
    method: 'PUT',
    path: '/v1/games/{id}/draw/{moveCount}',
    summary: 'Offer or accept a draw',
    params: DrawPath,
    problems: [...ofSeat, 'move_conflict', 'not_started', 'game_over', 'out_of_sequence'],
  },
  ...routesOfPeople,
  getLive: {
    ...bare,
    method: 'GET',
    path: '/v1/live',
    servedBy: 'live',
    summary: 'Find the WebSocket for watching games',
    headers: ofSocket,
    answer: Live,
    statuses: [200],
    problems: [],
  },
  getOpenApi: {
    ...bare,
    method: 'GET',
    path: '/v1/openapi.json',
    servedBy: 'stateless',
    summary: 'Read the OpenAPI document',
    headers: compressible,
    answer: v.looseObject({}),
    statuses: [200],
    problems: [],
  },
  getPage: {
    ...bare,
    method: 'GET',
    path: '/',
    servedBy: 'stateless',
    summary: 'Open the web page',
    // Chat programs add tracking parameters to the links that people share.
    anyQuery: true,
    headers: compressible,
    answer: 'text/html',
    statuses: [200],
    problems: [],
  },
  // Browsers log every 404 as an error, so the page doesn't ask `/v1/live`. Without push, `getBeside` answers this path.
  getPush: {
    ...bare,
    method: 'GET',
    path: '/push',
    servedBy: 'live',
    summary: 'Tell the page where the WebSocket is',
    forPage: true,
    headers: ofSocket,
    answer: Live,
    statuses: [200],
    problems: [],
  },
  // Last, because a gateway prefers any route that has no variable.
  getBeside: {
    ...bare,
    method: 'GET',
    path: '/{name}',
    servedBy: 'stateless',
    summary:
      'Open the page from a link whose "#" has become "%23", give it its worker, or tell it that there is no push',
    forPage: true,
    params: v.strictObject({ name: v.string() }),
    anyQuery: true,
    headers: compressible,
    answer: 'text/html',
    statuses: [200],
    problems: [],
  },
} as const satisfies Record<string, Route>;

export type Routes = typeof routes;
export type RouteName = keyof Routes;

/**
 * The gateway's own 404 may have no CORS headers, and a browser can't tell it from a network that is down. So what no
 * route matches, such as `/v1/live` without push, goes to the stateless function, which gives the same answer.
 */
export const UNKNOWN_PATH = '/v1/{proxy+}';

/** The routes that programs may rely on, by name. */
export const apiRoutes = Object.entries<Route>(routes).filter(([, route]) => !route.forPage);

export const takesSeat = ({ headers }: Route): boolean => headers.entries.authorization === Bearer;

export const methodsOf = ({ method }: Route): (Route['method'] | 'HEAD')[] =>
  method === 'GET' ? [method, 'HEAD'] : [method];

/** API Gateway's name for a route. */
export const routeKey = ({ method, path }: { readonly method: string; readonly path: string }): string =>
  `${method} ${path}`;

/** The same for each of its methods. */
export const routeKeys = (route: Route): string[] => methodsOf(route).map((method) => routeKey({ ...route, method }));
