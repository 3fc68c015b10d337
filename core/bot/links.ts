// Where a player's threats lie in relation to their other chances. A square on which they would make an open three or a
// four is linked to the free squares along its other lines, as far as a span reaches and no mark of the other player is
// in the way. To attack there gains a move, and builds up all of those squares.
import { other, type Player } from '../rules/board.ts';
import type { Square } from './grid.ts';
import type { Position } from './position.ts';
import { OPEN_THREE } from './shapes.ts';

/** By shape: 0 less than an open two, 1 less than an open three, 2 an open three, and 3 a four or more. */
const STRENGTHS = [0, 0, 1, 1, 2, 3, 3, 3];
const THREAT = 2;
/** How far a link reaches at most. */
const SIGHT = 4;

/**
 * A link's kind is 16 if it is the waiting player's, plus 8 if it starts from a four, plus 4 if the square that it leads
 * to has an open two or better along it, plus that square's strength across it.
 */
export const LINK_KINDS = 32;

/** The square that a link leads to, and its kind, as one number. */
export type Link = number;
export const endOf = (link: Link): Square => link >> 5;
export const kindOf = (link: Link): number => link & (LINK_KINDS - 1);

/** By `4 * shapes + line`, the last two parts of a kind. */
let ends: Uint8Array | undefined;

function endTable(): Uint8Array {
  const table = new Uint8Array(4 << 12);
  for (let at = 0; at < table.length; at++) {
    const shapes = at >> 2;
    const shift = 3 * (at & 3);
    const rest = shapes & ~(7 << shift);
    const across = Math.max(rest & 7, (rest >> 3) & 7, (rest >> 6) & 7, rest >> 9);
    table[at] = (STRENGTHS[(shapes >> shift) & 7] ? 4 : 0) + (STRENGTHS[across] ?? 0);
  }
  return table;
}

export class Links {
  /** The last survey found the first `count` of these. */
  readonly found: Int32Array;
  count = 0;
  /** How many of them are of each kind. */
  readonly counts = new Int32Array(LINK_KINDS);
  readonly #position: Position;
  readonly #ends: Uint8Array;
  /** The key of the position that was last surveyed. */
  #surveyed = Number.NaN;

  constructor(position: Position) {
    ends ??= endTable();
    this.#position = position;
    this.#ends = ends;
    // A square has at most one link from each place in sight on its eight rays, for each player.
    this.found = new Int32Array(2 * 8 * SIGHT * position.grid.size ** 2);
  }

  survey(): void {
    const position = this.#position;
    if (this.#surveyed === position.key) return;
    this.#surveyed = position.key;
    this.count = 0;
    for (let kind = 0; kind < LINK_KINDS; kind++) this.counts[kind] = 0;
    this.#surveyFor(position.turn, 0);
    this.#surveyFor(other(position.turn), 16);
    position.work += this.count >> 2;
  }

  #surveyFor(player: Player, side: number): void {
    const position = this.#position;
    const { marks, steps, inARow } = position.grid;
    const { found, counts } = this;
    const ends = this.#ends;
    const sight = Math.min(SIGHT, inARow - 1);
    let { count } = this;
    for (const start of position.squaresFrom(OPEN_THREE, player)) {
      const shapes = position.shapes(start, player);
      for (let line = 0; line < 4; line++) {
        const strength = (ends[4 * shapes + line] ?? 0) & 3;
        if (strength < THREAT) continue;
        const first = side + 8 * (strength - THREAT);
        for (let ray = 0, step = steps[line] ?? 0; ray < 2; ray++, step = 0 - step) {
          for (let left = sight, end = start + step; left > 0; left--, end += step) {
            const mark = marks[end];
            if (mark === player) continue;
            if (mark !== 0) break;
            const kind = first + (ends[4 * position.shapes(end, player) + line] ?? 0);
            counts[kind] = (counts[kind] ?? 0) + 1;
            found[count++] = (end << 5) | kind;
          }
        }
      }
    }
    this.count = count;
  }
}
