// The player's own move: whether there is one now, aiming it, asking for a hint, and playing it.
import { type Game, ProblemError } from '../../client/index.ts';
import { type Cell, type Player, sameCell } from '../../core/rules/board.ts';
import type { BoardView } from '../board/view.ts';
import { notify } from '../notices.ts';
import { enqueue } from '../outbox.ts';
import { client } from '../server.ts';
import type { Snapshot } from '../snapshot.ts';
import { explain, REFUSALS } from '../words/actions.ts';
import { cellName } from '../words/board.ts';
import type { Visit } from './visit.ts';

const OUTLOOKS = { win: ' You can force a win.', draw: ' Best play draws.', loss: ' The bot can force a win.' };

type Now = () => { readonly game: Game; readonly snapshot: Snapshot };

export class Mover {
  readonly #visit: Visit;
  readonly #board: BoardView;
  readonly #signal: AbortSignal;
  readonly #now: Now;

  constructor(visit: Visit, board: BoardView, signal: AbortSignal, now: Now) {
    this.#visit = visit;
    this.#board = board;
    this.#signal = signal;
    this.#now = now;
  }

  /** Whose mark a click would make, if anyone's. */
  get turn(): Player | undefined {
    return (!this.#reasonAgainst() && this.#now().game.turn) || undefined;
  }

  aim(cell: Cell): void {
    this.#point(cell, `Tap it again to play ${cellName(this.#now().game.size, cell)}.`);
  }

  play({ row, col }: Cell): void {
    const { game } = this.#now();
    const sent = this.#visit.pendingMove;
    if ((sent && sameCell(sent, { row, col })) || this.#refuse({ row, col }) || !game.turn) return;
    enqueue({ kind: 'move', id: game.id, move: { number: game.moveCount + 1, row, col, player: game.turn } });
  }

  async hint(): Promise<void> {
    if (this.#refuse()) return;
    const signal = this.#signal;
    const { version, size, inARow, exact } = this.#now().game;
    const holds = (): boolean => this.#now().game.version === version && !this.#reasonAgainst();
    notify('Thinking…', { holds, stays: true });
    try {
      const { outlook, ...cell } = await client.hint(this.#visit.moves, { size, inARow, exact, signal });
      if (!holds()) return;
      this.#board.jumpTo(cell);
      this.#point(cell, `Try ${cellName(size, cell)}.${outlook ? OUTLOOKS[outlook] : ''}`);
    } catch (error) {
      if (error instanceof ProblemError) notify(`There is no hint. ${explain(error, 'hint')}`, { holds });
      else if (!signal.aborted) throw error;
    }
  }

  #point(cell: Cell, text: string): void {
    notify(text, { holds: () => this.#board.isAimedAt(cell), stays: true });
  }

  /** The server decides, but most illegal moves can be refused without asking it. */
  #reasonAgainst(cell?: Cell): keyof typeof REFUSALS | undefined {
    const { game, snapshot } = this.#now();
    const visit = this.#visit;
    if (game.endedBy) return 'game_over';
    if (visit.mine.length === 0) return visit.isJoining ? 'joining' : visit.isInvited ? 'unjoined' : 'watching';
    if (!game.turn) return 'not_started';
    if (visit.pending.some(({ kind }) => kind === 'resign' || kind === 'create')) return 'leaving';
    if (visit.pendingMove) return 'sending';
    if (!visit.mine.includes(game.turn)) return 'not_your_turn';
    return cell && snapshot.markAt(cell) ? 'cell_taken' : undefined;
  }

  /** Says why there is no move now, for as long as that is so. Returns whether it did. */
  #refuse(cell?: Cell): boolean {
    const reason = this.#reasonAgainst(cell);
    const { version } = this.#now().game;
    const holds = (): boolean => this.#now().game.version === version && this.#reasonAgainst(cell) === reason;
    if (reason) notify(REFUSALS[reason], { holds });
    return reason !== undefined;
  }
}
