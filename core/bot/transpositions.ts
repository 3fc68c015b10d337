import type { Square } from './grid.ts';
import type { Position } from './position.ts';

/** What a search to some depth found: the score is from `least` to `most`. */
export interface Finding {
  readonly depth: number;
  readonly least: number;
  readonly most: number;
  readonly move: Square;
}

const FIELDS = 6;

/** How many slots a table gets for this much work. */
const slotsFor = (work: number): number => 2 ** Math.min(16, Math.ceil(Math.log2(2 + Math.max(0, work) / 40)));

/** A transposition table: findings by position. A new one takes the place of whatever had its slot. */
export class Transpositions {
  readonly #slots: Int32Array;
  readonly #mask: number;

  /** It is sized for this much work. */
  constructor(work: number) {
    const size = slotsFor(work);
    this.#slots = new Int32Array(FIELDS * size);
    this.#mask = size - 1;
  }

  get({ hash, check }: Position): Finding | undefined {
    const slots = this.#slots;
    const at = FIELDS * (hash & this.#mask);
    if (slots[at] !== (hash | 1) || slots[at + 1] !== check) return undefined;
    return { depth: slots[at + 2] ?? 0, least: slots[at + 3] ?? 0, most: slots[at + 4] ?? 0, move: slots[at + 5] ?? 0 };
  }

  set({ hash, check }: Position, { depth, least, most, move }: Finding): void {
    const slots = this.#slots;
    const at = FIELDS * (hash & this.#mask);
    // The lowest bit, which the slot's number holds anyway, tells a used slot from an empty one.
    slots[at] = hash | 1;
    slots[at + 1] = check;
    slots[at + 2] = depth;
    slots[at + 3] = least;
    slots[at + 4] = most;
    slots[at + 5] = move;
  }
}

/** Estimates by position. They have a table of their own, because there are so many that they would crowd findings out. */
export class Estimates {
  readonly #slots: Int32Array;
  readonly #mask: number;

  constructor(work: number) {
    this.#slots = new Int32Array(2 * slotsFor(work));
    this.#mask = slotsFor(work) - 1;
  }

  get({ hash, check }: Position): number | undefined {
    const at = 2 * (hash & this.#mask);
    return this.#slots[at] === (check | 1) ? this.#slots[at + 1] : undefined;
  }

  set({ hash, check }: Position, estimate: number): number {
    const at = 2 * (hash & this.#mask);
    this.#slots[at] = check | 1;
    this.#slots[at + 1] = estimate;
    return estimate;
  }
}
