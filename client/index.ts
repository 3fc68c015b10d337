export type {
  GameEvent,
  GameView as Game,
  League,
  Member,
  Move,
  Receipt,
  Result,
  Seat,
  Standing,
} from '../core/contract/answers.ts';
export { type Client, type ClientOptions, createClient, type GameOptions } from './client.ts';
export { keyFor, leagueIdOf, leagueKeyFor, newKey, newLeagueKey, newUserKey, userIdOf, userKeyFor } from './key.ts';
export { ProblemError } from './problem.ts';
export type { AnswerTo, RequestTo, RouteKey } from './routes.ts';
export type { KnownGame, SavedGame, SeatedGame } from './seated-game.ts';
export type { Connection, WatchOptions } from './watch.ts';
