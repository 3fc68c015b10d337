import { type Board, type Cell, other, type Player } from '../board.ts';
import type { Dice } from './dice.ts';
import { type ByPlayer, layOut, type Span, type Square, squareAt } from './spans.ts';

/** How a span's first mark multiplies its worth. It is high so that open space doesn't draw the bot from the play. */
const FIRST_MARK = 16;
const FURTHER_MARK = 4;

const multiplier = (marks: number): number => (marks === 0 ? 1 : FIRST_MARK * FURTHER_MARK ** (marks - 1));

/** How much more a player's spans count when it is their move. */
const INITIATIVE = 1.5;

/** A board on which moves are tried and taken back. Each touches only the spans through its square. */
export class Position {
  readonly squares: readonly Square[];
  #turn: Player = 1;
  readonly #inARow: number;
  /** A span with this many marks is close to a win. More add no worth, because the other player must then spoil it. */
  readonly #closeAt: number;
  /** The spans that became close, in the order in which they did. Some have been spoiled since. */
  readonly #close: ByPlayer<Span[]> = [[], [], []];
  readonly #worth: ByPlayer<number> = [0, 0, 0];
  /** By number of marks. Powers are much quicker to look up than to work out. */
  readonly #multipliers: readonly number[];

  constructor(board: Board, moves: readonly Cell[], dice: Dice) {
    const { squares, spans } = layOut(board, dice);
    this.squares = squares;
    this.#inARow = board.inARow;
    this.#closeAt = Math.max(1, board.inARow - 2);
    this.#multipliers = Array.from({ length: board.inARow + 1 }, (_, marks) =>
      multiplier(Math.min(marks, this.#closeAt)),
    );
    for (const span of spans) this.#revalue(span);
    for (const move of moves) this.place(squareAt(squares, board.size, move));
  }

  get turn(): Player {
    return this.#turn;
  }

  /** How good things look for the player to move, with no look ahead. */
  get estimate(): number {
    return INITIATIVE * this.#worth[this.#turn] - this.#worth[other(this.#turn)];
  }

  /** The spans that the player would fill with exactly this many more marks. */
  spansLacking(player: Player, lacking: 1 | 2): Span[] {
    return this.#close[player].filter(({ marks }) => marks[player] === this.#inARow - lacking && !marks[other(player)]);
  }

  place(square: Square): void {
    const player = this.#turn;
    for (const span of square.spans) {
      span.marks[player]++;
      if (this.#justClose(span, player)) this.#close[player].push(span);
      this.#revalue(span);
    }
    square.mark = player;
    this.#turn = other(player);
  }

  /** `square` must be the last one placed. */
  takeBack(square: Square): void {
    const player = other(this.#turn);
    for (const span of square.spans) {
      if (this.#justClose(span, player)) this.#close[player].pop();
      span.marks[player]--;
      this.#revalue(span);
    }
    square.mark = 0;
    this.#turn = player;
  }

  #justClose({ marks }: Span, player: Player): boolean {
    return marks[player] === this.#closeAt && !marks[other(player)];
  }

  #revalue(span: Span): void {
    const change = this.#revalueFor(span, 1) + this.#revalueFor(span, 2);
    if (change) for (const square of span.squares) square.heat += change;
  }

  #revalueFor({ weight, marks, worth }: Span, player: Player): number {
    const next = marks[other(player)] ? 0 : weight * (this.#multipliers[marks[player]] ?? 0);
    const change = next - worth[player];
    worth[player] = next;
    this.#worth[player] += change;
    return change;
  }
}
