// Holds a review to its limit. All the work is counted on the one position that its searches share.
import type { Position } from '../bot/position.ts';
import { Prover } from '../bot/prover.ts';
import type { Player } from '../rules/board.ts';

/** The share of the work that is kept for playing out the wins that have been proved. */
const FOR_LINES = 1 / 10;

class OutOfWork extends Error {}

export class BoundedProver extends Prover {
  /** Whether any search has failed, or been left out, for want of work. */
  isCutShort = false;
  readonly #position: Position;
  readonly #limit: number;

  constructor(position: Position, limit: number) {
    super(position);
    this.#position = position;
    this.#limit = limit;
  }

  /** The work that is left for new proofs. */
  get spare(): number {
    return (1 - FOR_LINES) * this.#limit - this.#position.work;
  }

  /** Looks for a win with the `usual` work, or with less if no more is `allowed`. */
  winsWithin(attacker: Player, usual: number, allowed: number): boolean {
    if (allowed >= usual) return super.wins(attacker, usual);
    const end = this.#position.work + allowed;
    if (allowed > 0 ? super.wins(attacker, allowed) : this.proofFor(attacker)) return true;
    // A search that runs out of moves to try has lost nothing by the limit.
    if (this.#position.work >= end - allowed / 8) this.isCutShort = true;
    return false;
  }

  /** Counts work that is done on another position, if so much is `allowed`. */
  pays(work: number, allowed: number): boolean {
    if (work > allowed) this.isCutShort = true;
    else this.#position.work += work;
    return work <= allowed;
  }

  /** For a caller that asks for ever more work until it has a proof. It must run inside `unlessSpent`. */
  override wins(attacker: Player, work: number): boolean {
    if (this.proofFor(attacker)) return true;
    // The caller may spend as much again on a search of its own, and later lines need some too.
    if (this.#position.work + 3 * work > this.#limit) throw new OutOfWork();
    return super.wins(attacker, work);
  }

  /** The task's result, or nothing if it needs more work than is left. */
  unlessSpent<Result>(task: () => Result): Result | undefined {
    try {
      if (this.#position.work < this.#limit) return task();
    } catch (error) {
      if (!(error instanceof OutOfWork)) throw error;
    }
    this.isCutShort = true;
    return undefined;
  }
}
