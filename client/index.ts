export type { GameView as Game, Move, Receipt, Seat } from '../lambdas/contract/answers.ts';
export type { CreateRequest as GameOptions } from '../lambdas/contract/requests.ts';
export { type Client, type ClientOptions, createClient } from './client.ts';
export { newKey } from './key.ts';
export { ProblemError } from './problem.ts';
export type { SeatedGame } from './seated-game.ts';
export type { Connection, WatchOptions } from './watch.ts';
