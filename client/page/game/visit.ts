import type { Cell, Player } from '../../../lambdas/rules/board.ts';
import {
  type Client,
  type Connection,
  type Game,
  type Move,
  newKey,
  ProblemError,
  type SeatedGame,
} from '../../index.ts';
import { isTransient } from '../../problem.ts';
import { pauseAfter } from '../../transport.ts';
import { Bell, onAbort } from '../../waiting.ts';
import { keep, keepSeats, recall } from '../kept.ts';
import { fragmentOf } from '../link.ts';

interface Listeners {
  onChange(): void;
  onRefusal(problem: ProblemError): void;
  /** The game can't be shown at all. */
  onFailure(problem: ProblemError): void;
}

/** One tab's stay at a game. What the player does is written down first, and then sent until it is answered. */
export class Visit {
  game: Game | undefined;
  readonly id: string;
  readonly #client: Client;
  readonly #signal: AbortSignal;
  readonly #listeners: Listeners;
  /** By number. It may run ahead of `game`, but never behind. */
  readonly #moves: Move[] = [];
  readonly #running = new Set<string>();
  /** One for each call that is waiting to be sent again. */
  readonly #stalled = new Set<Bell>();
  #watching: AbortController | undefined;
  #connection: Connection | undefined;

  constructor(client: Client, id: string, signal: AbortSignal, listeners: Listeners) {
    this.id = id;
    this.#client = client;
    this.#signal = signal;
    this.#listeners = listeners;
    // A socket can look open long after the network has gone or the phone has slept. A fresh watch finds out now.
    for (const type of ['online', 'offline']) addEventListener(type, () => this.#watch(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || this.#watch(), { signal });
    addEventListener('storage', () => this.#carryOn(), { signal });
    onAbort(signal, () => this.#watching?.abort());
    this.#watch();
  }

  get moves(): readonly Move[] {
    return this.#moves.slice(0, this.game?.moveCount ?? 0);
  }

  get mine(): Player[] {
    return recall(this.id, 'seats')?.map(({ player }) => player) ?? [];
  }

  get pending(): Move | undefined {
    const move = recall(this.id, 'move');
    return move && this.game && move.number > this.game.moveCount ? move : undefined;
  }

  get connection(): Connection | undefined {
    return this.#stalled.size > 0 ? 'reconnecting' : this.#connection;
  }

  play({ row, col }: Cell): void {
    if (!this.game?.turn) return;
    keep(this.id, 'move', { number: this.game.moveCount + 1, row, col, player: this.game.turn });
    this.#carryOn();
  }

  join(invite: string): void {
    keep(this.id, 'joining', { invite, key: recall(this.id, 'joining')?.key ?? newKey() });
    this.#carryOn();
  }

  resign(): void {
    const seated = this.#seated();
    if (seated) this.#run('resign', async (signal) => this.#absorb(await seated.resign({ signal })));
  }

  rematch(): void {
    const seated = this.#seated();
    if (!seated) return;
    this.#run('rematch', async (signal) => {
      const next = await seated.rematch({ signal });
      keepSeats(next);
      keep(next.id, 'previous', this.id);
      location.hash = fragmentOf({ id: next.id });
    });
  }

  #seated(): SeatedGame | undefined {
    const seats = recall(this.id, 'seats');
    return this.game && seats && this.#client.resume(this.game, seats);
  }

  /** Sends whatever is written down, by this tab or another, now or before a reload. Sending twice is harmless. */
  #carryOn(): void {
    const { id } = this;
    const [joining, move, seated] = [recall(id, 'joining'), recall(id, 'move'), this.#seated()];
    if (joining) {
      const join = async (signal: AbortSignal): Promise<void> => {
        keepSeats(await this.#client.join(id, joining.invite, { key: joining.key, signal }));
        await this.#absorb(await this.#client.read(id, { signal }));
      };
      this.#run('join', join, () => keep(id, 'joining', undefined));
    }
    if (move && seated) {
      const play = async (signal: AbortSignal): Promise<void> => {
        const receipt = await seated.play(move.row, move.col, { number: move.number, signal });
        this.#learn([receipt, receipt.reply]);
        if (this.pending?.number === move.number) await this.#absorb(await seated.read({ signal }));
      };
      this.#run(`move ${move.number}`, play, () => {
        if (recall(id, 'move')?.number === move.number) keep(id, 'move', undefined);
      });
    }
    this.#changed();
  }

  /** Runs an action unless it is running. It is `answered` by success or refusal, but not by leaving the page. */
  async #run(name: string, action: (signal: AbortSignal) => Promise<void>, answered = (): void => {}): Promise<void> {
    if (this.#running.has(name)) return;
    this.#running.add(name);
    try {
      await this.#insist(action);
    } catch (error) {
      if (this.#signal.aborted) return;
      if (!(error instanceof ProblemError)) throw error;
      this.#listeners.onRefusal(error);
      this.#watch();
    }
    answered();
    this.#running.delete(name);
    this.#changed();
  }

  async #insist<Result>(call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const bell = new Bell();
    try {
      for (let failures = 1; ; failures++) {
        try {
          return await call(this.#signal);
        } catch (error) {
          if (!isTransient(error)) throw error;
          this.#stalled.add(bell);
          this.#changed();
          await bell.wait(pauseAfter(error, failures), this.#signal);
        }
      }
    } finally {
      this.#stalled.delete(bell);
    }
  }

  async #watch(): Promise<void> {
    this.#watching?.abort();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const onConnection = (connection: Connection): void => {
      if (connection !== 'reconnecting') for (const bell of this.#stalled) bell.ring();
      this.#connection = connection;
      this.#changed();
    };
    try {
      for await (const game of this.#client.watch(this.id, { signal, onConnection })) {
        await this.#absorb(game);
        this.#carryOn();
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ProblemError)) throw error;
      this.#listeners.onFailure(error);
    }
  }

  #learn(moves: readonly (Move | null | undefined)[]): void {
    for (const move of moves) if (move?.number === this.#moves.length + 1) this.#moves.push(move);
  }

  /** Takes a game if it is newer, once the moves that led to it are known. */
  async #absorb(game: Game): Promise<void> {
    this.#learn([game.lastMove]);
    const after = this.#moves.length;
    if (after < game.moveCount)
      this.#learn(await this.#insist((signal) => this.#client.moves(this.id, { after, signal })));
    if (game.version > (this.game?.version ?? 0)) this.game = game;
  }

  #changed(): void {
    if (this.#signal.aborted) return;
    // Here, because a game and its seat arrive in either order.
    if (this.game && this.mine.length > 0 && this.game.version > (recall(this.id, 'summary')?.version ?? 0)) {
      keep(this.id, 'summary', { ...this.game, board: null });
    }
    this.#listeners.onChange();
  }
}
