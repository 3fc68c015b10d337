import * as v from 'valibot';
import { GameView, History, Judgement, Live, Receipt, SeatedGame } from './answers.ts';
import { MAX_JUDGE_BYTES, MAX_JUDGE_MOVES } from './limits.ts';
import type { Fields } from './parse.ts';
import type { ProblemCode } from './problems.ts';
import { CreateRequest, GamePath, HistoryQuery, JoinRequest, JudgeRequest, MovePath, MoveRequest } from './requests.ts';

/** Functions are grouped by privilege: `open` can't reach the table, and `live` exists only where push is deployed. */
export type FunctionName = 'open' | 'games' | 'live';

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT';
  readonly path: string;
  readonly servedBy: FunctionName;
  readonly summary: string;
  /** A path, query or body without a schema must be empty. */
  readonly params?: Fields;
  readonly query?: Fields | 'ignored';
  readonly body?: Fields;
  /** Replaces the usual limit on the body; `items` limits the lists in it. */
  readonly limit?: { readonly bytes: number; readonly items: number };
  /** Takes a seat's token. */
  readonly seat?: true;
  /** Takes an `Idempotency-Key`. */
  readonly key?: 'optional' | 'required';
  /** Open to anyone and dearer than a move, so the gateway allows it a lower rate. */
  readonly costly?: true;
  /** The successful answer's body: JSON of a schema, or a page. */
  readonly answer: v.GenericSchema | 'html';
  readonly statuses: readonly (200 | 201 | 304)[];
  /** Besides `COMMON_PROBLEMS`. */
  readonly problems: readonly ProblemCode[];
}

export const COMMON_PROBLEMS = ['invalid_request', 'too_large', 'internal'] as const;

const ofGame = ['game_not_found', 'unavailable'] as const;
const ofSeat = [...ofGame, 'unauthorized'] as const;

/** The one source of the gateway's routes, the local server's routes and the OpenAPI document. */
export const routes = {
  judge: {
    method: 'POST',
    path: '/v1/judge',
    servedBy: 'open',
    summary: 'Judge a list of moves',
    body: JudgeRequest,
    limit: { bytes: MAX_JUDGE_BYTES, items: MAX_JUDGE_MOVES },
    costly: true,
    answer: Judgement,
    statuses: [200],
    problems: ['illegal_move'],
  },
  createGame: {
    method: 'POST',
    path: '/v1/games',
    servedBy: 'games',
    summary: 'Create a game',
    body: CreateRequest,
    key: 'optional',
    costly: true,
    answer: SeatedGame,
    statuses: [201, 200],
    problems: ['key_reused', 'unavailable'],
  },
  playMove: {
    method: 'PUT',
    path: '/v1/games/{id}/moves/{number}',
    servedBy: 'games',
    summary: 'Play a move',
    params: MovePath,
    body: MoveRequest,
    seat: true,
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
    method: 'GET',
    path: '/v1/games/{id}',
    servedBy: 'games',
    summary: 'Read a game',
    params: GamePath,
    answer: GameView,
    statuses: [200, 304],
    problems: ofGame,
  },
  listMoves: {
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
  joinGame: {
    method: 'POST',
    path: '/v1/games/{id}/join',
    servedBy: 'games',
    summary: 'Join a game with its invite',
    params: GamePath,
    body: JoinRequest,
    key: 'required',
    answer: SeatedGame,
    statuses: [201, 200],
    problems: [...ofSeat, 'game_full'],
  },
  resign: {
    method: 'POST',
    path: '/v1/games/{id}/resign',
    servedBy: 'games',
    summary: 'Resign a game',
    params: GamePath,
    seat: true,
    answer: GameView,
    statuses: [200],
    problems: [...ofSeat, 'not_started', 'game_over'],
  },
  rematch: {
    method: 'POST',
    path: '/v1/games/{id}/rematch',
    servedBy: 'games',
    summary: 'Ask for a rematch',
    params: GamePath,
    seat: true,
    answer: SeatedGame,
    statuses: [201, 200],
    problems: [...ofSeat, 'game_not_over'],
  },
  getLive: {
    method: 'GET',
    path: '/v1/live',
    servedBy: 'live',
    summary: 'Find the WebSocket for watching games',
    answer: Live,
    statuses: [200],
    problems: [],
  },
  getOpenApi: {
    method: 'GET',
    path: '/v1/openapi.json',
    servedBy: 'open',
    summary: 'Read the OpenAPI document',
    answer: v.looseObject({}),
    statuses: [200],
    problems: [],
  },
  getPage: {
    method: 'GET',
    path: '/',
    servedBy: 'open',
    summary: 'Open the web page',
    // Chat programs add tracking parameters to the links that people share.
    query: 'ignored',
    answer: 'html',
    statuses: [200],
    problems: [],
  },
} as const satisfies Record<string, Route>;

export type Operation = keyof typeof routes;

/** API Gateway's name for a route. */
export const routeKey = ({ method, path }: Route): string => `${method} ${path}`;
