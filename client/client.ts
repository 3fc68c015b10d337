import type { GameView, History, Move, Seat, SeatedGame as Seated } from '../lambdas/contract/answers.ts';
import type { CreateRequest } from '../lambdas/contract/requests.ts';
import type { Judgement, JudgeOptions, ListedMove } from '../lambdas/rules/judge.ts';
import { newKey } from './key.ts';
import { type SeatedGame, seatedGame } from './seated-game.ts';
import { type Abortable, gamePath, Transport, type TransportOptions } from './transport.ts';
import { type WatchOptions, type WatchSettings, watch } from './watch.ts';

export interface ClientOptions extends TransportOptions, WatchSettings {}

interface Keyed extends Abortable {
  /** From `newKey()`. Keep it, and the same call gets the same seats even after a restart. It is a secret. */
  readonly key?: string;
}

/** Every call throws a `ProblemError`, or its signal's reason. */
export interface Client {
  create(options?: CreateRequest, call?: Keyed): Promise<SeatedGame>;
  join(id: string, invite: string, call?: Keyed): Promise<SeatedGame>;
  /** Takes up seats that were kept. Moves are numbered on from `game`. */
  resume(game: GameView, seats: readonly Seat[]): SeatedGame;
  read(id: string, call?: Abortable): Promise<GameView>;
  /** All the moves, or those after a number. */
  moves(id: string, call?: Abortable & { readonly after?: number }): Promise<Move[]>;
  /** The game now and after each change. It ends when nothing more can change: the game is over and has a rematch. */
  watch(id: string, options?: WatchOptions): AsyncGenerator<GameView, void>;
  judge(moves: readonly ListedMove[], options?: JudgeOptions & Abortable): Promise<Judgement>;
  /** The server's time in epoch milliseconds, for counting down to a `deadline` where the local clock is wrong. */
  now(): number;
}

export function createClient(url: string | URL, options: ClientOptions = {}): Client {
  const transport = new Transport(url, options);

  async function sitDown(path: string, body: object, { key = newKey(), signal }: Keyed): Promise<SeatedGame> {
    const headers = { 'idempotency-key': key };
    return seatedGame(client, transport, await transport.send<Seated>('POST', path, { body, headers, signal }));
  }

  const client: Client = {
    create: (gameOptions = {}, call = {}) => sitDown('/v1/games', gameOptions, call),
    join: (id, invite, call = {}) => sitDown(`${gamePath(id)}/join`, { invite }, call),
    resume: (game, seats) => seatedGame(client, transport, { game, seats: [...seats] }),
    read: (id, { signal } = {}) => transport.send('GET', gamePath(id), { signal }),
    async moves(id, { after = 0, signal } = {}) {
      const moves: Move[] = [];
      for (let next: number | null = after; next !== null; ) {
        const page: History = await transport.send('GET', `${gamePath(id)}/moves?after=${next}`, { signal });
        moves.push(...page.moves);
        next = page.next;
      }
      return moves;
    },
    watch: (id, watchOptions = {}) => watch(transport, options, id, watchOptions),
    judge: (moves, { signal, ...board } = {}) =>
      transport.send('POST', '/v1/judge', { body: { ...board, moves }, signal }),
    now: () => transport.now(),
  };
  return client;
}
