import { type Connection, type Game, type Move, ProblemError } from '../../client/index.ts';
import { isRestored } from '../../core/contract/restores.ts';
import type { Player } from '../../core/rules/board.ts';
import { onAbort } from '../../core/waiting.ts';
import type { QueuedAction } from '../action.ts';
import { keepGame, seatsIn } from '../known-games.ts';
import type { GameLink } from '../link.ts';
import { showConnection } from '../notices.ts';
import { attachScreen, pendingIn } from '../outbox.ts';
import { client, insist, isBlocked, onWaking, retryNow } from '../server.ts';
import { syncGames } from '../sync.ts';

interface Listeners {
  onChange(game: Game): void;
  /** The game can't be shown at all. */
  onFailure(problem: ProblemError): void;
}

/** What one tab knows of the game that it shows. */
export class Visit {
  game: Game | undefined;
  /** Its rematch. */
  next: Game | undefined;
  /** The link's, until the server refuses it. */
  invite: string | undefined;
  readonly link: GameLink;
  readonly #signal: AbortSignal;
  readonly #listeners: Listeners;
  /** By number. It may run ahead of `game`, but never behind. */
  #moves: Move[] = [];
  #watching: AbortController | undefined;
  #seatsSought: Promise<void> | undefined;

  constructor(link: GameLink, signal: AbortSignal, listeners: Listeners) {
    this.link = link;
    this.invite = link.invite;
    this.#signal = signal;
    this.#listeners = listeners;
    const onRefusal = ({ kind }: QueuedAction): void => {
      if (kind === 'join') this.invite = undefined;
    };
    // If the game can't be taken in, the watch fails too, and says why.
    const onGame = (game: Game): Promise<void> => this.#absorb(game).catch(() => {});
    attachScreen({ id: link.id, onChange: () => this.#changed(), onGame, onRefusal }, signal);
    // A socket can look open long after the network has gone or the phone has slept. A fresh watch finds out now.
    onWaking(() => this.#watch(), signal);
    addEventListener('storage', () => this.#changed(), { signal });
    onAbort(signal, () => this.#watching?.abort());
    this.#watch();
  }

  get moves(): readonly Move[] {
    return this.#moves.slice(0, this.game?.moveCount ?? 0);
  }

  get mine(): Player[] {
    return seatsIn(this.link.id);
  }

  /** Those of this game and its rematch, without a move that is already on the board. */
  get pending(): QueuedAction[] {
    const own = pendingIn(this.link.id).filter(
      (each) => each.kind !== 'move' || each.move.number > (this.game?.moveCount ?? 0),
    );
    return this.next ? [...own, ...pendingIn(this.next.id)] : own;
  }

  get isInvited(): boolean {
    return this.invite !== undefined && Boolean(this.game?.awaited) && this.mine.length === 0;
  }

  get isJoining(): boolean {
    return this.pending.some(({ kind }) => kind === 'join');
  }

  get pendingMove(): Move | undefined {
    return this.pending.find((each) => each.kind === 'move')?.move;
  }

  async #watch(): Promise<void> {
    this.#watching?.abort();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const options = {
      signal,
      onConnection(connection: Connection) {
        if (connection !== 'reconnecting') retryNow();
        showConnection(connection);
      },
    };
    const follow = async (): Promise<void> => {
      for await (const game of client.watch(this.link.id, options)) {
        this.#seatsSought ??= this.#seekSeats(game);
        await this.#seatsSought;
        await this.#absorb(game);
      }
      for await (const next of this.game?.rematch ? client.watch(this.game.rematch, options) : []) {
        await this.#absorb(next);
        if (!next.awaited) break;
      }
    };
    try {
      // Once the game has been shown, a proxy's refusal is an outage like any other.
      await follow().catch((error: unknown) => {
        if (this.game && error instanceof ProblemError && isBlocked(error)) return insist(follow, signal);
        throw error;
      });
      showConnection(undefined);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ProblemError)) throw error;
      // A rematch that has expired takes nothing from this game.
      if (!this.game?.rematch) this.#listeners.onFailure(error);
    }
  }

  /** Nobody is made a watcher of their own seat, which may be known only to their key, or to the game before. */
  #seekSeats({ endedBy }: Game): Promise<void> {
    const signal = this.#signal;
    return new Promise((showGame) => {
      // The game waits for the first attempt only.
      const attempt = async (): Promise<void> => {
        if (this.mine.length === 0) await syncGames('open', signal);
        if (this.mine.length === 0 && endedBy) await syncGames('ended', signal);
      };
      const redraw = (): void => this.#changed();
      insist(() => attempt().finally(showGame), signal).then(redraw, redraw);
    });
  }

  #learn(moves: readonly (Move | null)[]): void {
    for (const move of moves) if (move?.number === this.#moves.length + 1) this.#moves.push(move);
  }

  /** Takes a game if it is newer, once the moves that led to it are known. */
  async #absorb(game: Game): Promise<void> {
    const signal = this.#signal;
    if (game.id === this.game?.rematch && game.version > (this.next?.version ?? 0)) this.next = game;
    if (game.id === this.link.id) {
      const read = (after: number): Promise<Move[]> => insist(() => client.moves(game.id, { after, signal }), signal);
      const afresh = this.game && isRestored(this.game, game) && (await read(0));
      if (afresh) this.#moves = afresh;
      if (game.version >= (this.game?.version ?? 0)) this.#learn([game.lastMove]);
      if (this.#moves.length < game.moveCount) this.#learn(await read(this.#moves.length));
      if (game.version > (this.game?.version ?? 0)) this.game = game;
    }
    keepGame(game);
    this.#changed();
  }

  #changed(): void {
    if (this.game && !this.#signal.aborted) this.#listeners.onChange(this.game);
  }
}
