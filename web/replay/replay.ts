// Stepping through moves: those of a finished game or a record, or a winning line that its review has found.
import type { Move } from '../../client/index.ts';
import { lineWinner } from '../../core/records/words.ts';
import type { Mistake } from '../../core/review/review.ts';
import type { Board, Cell } from '../../core/rules/board.ts';
import { numbered } from '../../core/rules/game.ts';
import type { BoardView } from '../board/view.ts';
import { find, write } from '../dom.ts';
import { announce, notify } from '../notices.ts';
import { figure, markName, moveName } from '../words/board.ts';
import { ReviewCard } from './review-card.ts';

interface Line {
  readonly mistake: Mistake;
  /** How many of the game's moves come before it. */
  readonly start: number;
  readonly moves: readonly Move[];
}

export class Replay {
  readonly #root: HTMLElement;
  readonly #slider: HTMLInputElement;
  readonly #board: Board;
  readonly #view: BoardView;
  readonly #card: ReviewCard;
  readonly #onChange: () => void;
  #moves: readonly Move[] = [];
  /** `undefined` at the game's last move. In a line, it counts the line's moves. */
  #step: number | undefined;
  #line: Line | undefined;

  constructor(root: HTMLElement, board: Board, view: BoardView, signal: AbortSignal, onChange: () => void) {
    this.#root = root;
    this.#board = board;
    this.#view = view;
    this.#onChange = onChange;
    this.#slider = find(root, '.replay input', HTMLInputElement);
    this.#card = new ReviewCard(root, board, signal, {
      onChange,
      onMistake: ({ move }) => this.#go(move, undefined),
      onLine: (mistake) => (this.#line ? this.#go(mistake.move, undefined) : this.#go(1, this.#lineOf(mistake))),
    });
    const stepBy = (steps: number) => (): void => this.#go(this.#slider.valueAsNumber + steps, this.#line);
    find(root, '.back').onclick = stepBy(-1);
    find(root, '.forward').onclick = stepBy(1);
    this.#slider.oninput = stepBy(0);
  }

  /** The moves on the board. */
  get shown(): readonly Move[] {
    const line = this.#line;
    if (!line) return this.#step === undefined ? this.#moves : this.#moves.slice(0, this.#step);
    return [...this.#moves.slice(0, line.start), ...line.moves.slice(0, this.#step)];
  }

  get isAtEnd(): boolean {
    return this.#step === undefined;
  }

  /** Whether the board shows moves that were never played. */
  get isInLine(): boolean {
    return this.#line !== undefined;
  }

  get better(): Cell | undefined {
    return this.#line ? undefined : this.#card.mistakeAt(this.shown.length)?.better;
  }

  get title(): string {
    const { length } = this.#line?.moves ?? this.#moves;
    const place = `${figure(this.#step ?? length)} of ${figure(length)}`;
    return this.#line ? `${markName(lineWinner(this.#line.mistake))}'s win, move ${place}` : `Move ${place}`;
  }

  /** Brings the controls up to date. They are hidden until the game `isOver`. */
  draw(moves: readonly Move[], isOver: boolean): void {
    this.#moves = moves;
    const { length } = this.#line?.moves ?? moves;
    find(this.#root, '.replay').hidden = !isOver || moves.length === 0;
    Object.assign(this.#slider, { max: length, value: this.#step ?? length });
    write(find(this.#root, '.replay span'), this.title);
    this.#card.draw(isOver ? moves : [], this.#line?.mistake.move ?? this.shown.length, this.isInLine);
  }

  #lineOf(mistake: Mistake): Line {
    const start = mistake.after === 'loss' ? mistake.move : mistake.move - 1;
    return { mistake, start, moves: mistake.line.map(([row, col], at) => numbered(start + at + 1, { row, col })) };
  }

  #go(step: number, line: Line | undefined): void {
    const { length } = line?.moves ?? this.#moves;
    this.#line = line;
    this.#step = line || step < length ? Math.min(Math.max(step, 0), length) : undefined;
    notify('');
    this.#onChange();
    const move = this.shown.at(-1);
    for (const cell of [move, this.better]) if (cell) this.#view.reveal(cell);
    announce(move ? `Move ${figure(move.number)}: ${moveName(this.#board.size, move)}` : 'The empty board.');
  }
}
