// Which part of a board is shown, and which cell the player is at.
import { signal } from '@preact/signals';
import { type Board, type Cell, MAX_WHOLE_SIZE, sameCell } from '../../core/rules/board.ts';
import type { Snapshot } from './snapshot.ts';
import { keep, ME, recall } from './storage.ts';

/** In rem, so that they grow with the reader's font: the smallest cell that a counter fits, and a cell of a board that pans. */
export const SMALLEST_CELL = 0.9;
const PANNED_CELL = 2.4;
/** In rem: the width of a character at the board's edge. */
export const CHARACTER = 0.45;
export const MIN_SPAN = 5;
export const ROOMY_SIZE = 6;

export interface Layout {
  /** How many cells are in view across. */
  readonly span: number;
  readonly scale: 'roomy' | 'dense' | 'vast';
  /** In rem: the margin on each side, which fits a full line's counter, and the width of a cell. */
  readonly gutter: number;
  readonly cell: number;
}

/** Counters can't decide a game that a shorter run wins, so there they are shown only if the player asks. */
export const hasCounters = ({ size, inARow }: Board): boolean => inARow === size || recall(ME, 'counters') === true;

export const middleOf = (size: number): Cell => each(() => Math.floor(size / 2));

export const widestSpan = (size: number): number => Math.min(size, MAX_WHOLE_SIZE);

/** How a board is drawn in a space that is `rems` wide. `wanted` is the span to which the player has zoomed. */
export function layoutOf(size: number, rems: number, wanted?: number): Layout {
  const gutter = Math.max(1.6, 0.25 + CHARACTER * `+${size}`.length);
  const inner = rems - 2 * gutter;
  if (size <= ROOMY_SIZE) return { span: size, scale: 'roomy', gutter, cell: inner / size };
  const usual = inner / size >= SMALLEST_CELL ? size : Math.min(Math.floor(inner / PANNED_CELL), size - 1);
  const span = Math.max(MIN_SPAN, wanted ? Math.min(wanted, widestSpan(size)) : usual);
  return { span, scale: span === size ? 'dense' : 'vast', gutter, cell: inner / span };
}

interface Aim {
  readonly cell: Cell;
  /** A key brought the cursor here, so the next press may be only an echo of that one. */
  readonly isUnsure?: boolean;
}

/** The square of `span` × `span` cells that is drawn, and the keyboard's cursor, which is always inside it. */
export class View {
  readonly size: number;
  readonly hovered = signal<Cell | undefined>();
  /** What the board last drew. */
  snapshot: Snapshot | undefined;
  #rems = 0;
  #wantedSpan: number | undefined;
  #focusRequest: 'by key' | 'by pointer' | undefined;
  readonly #layout;
  readonly #place = signal({ corner: each(() => 0), cursor: each(() => 0) });
  readonly #aim = signal<(Aim & { readonly after?: number }) | undefined>();

  constructor(size: number) {
    this.size = size;
    this.#wantedSpan = recall(String(size), 'zoom');
    this.#layout = signal(layoutOf(size, 0));
  }

  get layout(): Layout {
    return this.#layout.value;
  }

  get span(): number {
    return this.layout.span;
  }

  get corner(): Cell {
    return this.#place.value.corner;
  }

  get cursor(): Cell {
    return this.#place.value.cursor;
  }

  /** It lasts until the next move. */
  get aim(): Aim | undefined {
    return this.#aim.value?.after === this.snapshot?.last?.number ? this.#aim.value : undefined;
  }

  /** The sides on which the board goes on past the view. */
  get beyond(): string[] {
    const { row, col } = this.corner;
    const sides = { up: row > 0, left: col > 0, down: row + this.span < this.size, right: col + this.span < this.size };
    return Object.entries(sides).flatMap(([side, goesOn]) => (goesOn ? side : []));
  }

  has(cell: Cell): boolean {
    return AXES.every((axis) => cell[axis] >= this.corner[axis] && cell[axis] < this.corner[axis] + this.span);
  }

  isAimedAt(cell: Cell): boolean {
    return this.aim !== undefined && sameCell(this.aim.cell, cell);
  }

  aimAt(cell: Cell | undefined, isUnsure?: boolean): void {
    this.#aim.value = cell && { cell, isUnsure, after: this.snapshot?.last?.number };
  }

  /** For a space that is `rems` wide. The new view is about the last move if the old one had that, and otherwise about its middle. */
  fit(rems: number): void {
    // A board that is not laid out has no width, and keeps its view.
    if (rems === 0) return;
    const { span, corner } = this;
    const last = this.snapshot?.last;
    const subject =
      last && this.has(last) ? centreOf(this.#runThrough(last)) : each((axis) => corner[axis] + Math.floor(span / 2));
    const isFirst = this.#rems === 0;
    this.#rems = rems;
    this.#layout.value = layoutOf(this.size, rems, this.#wantedSpan);
    if (this.span !== span && !isFirst) this.#centreOn(subject);
  }

  zoomTo(span: number, { isChosen = false } = {}): void {
    this.#wantedSpan = span;
    this.fit(this.#rems);
    if (isChosen) keep(String(this.size), 'zoom', this.span);
  }

  /** Moves the view, and the cursor only as far as it must. */
  panTo(wanted: Cell, cursor = this.cursor): void {
    const corner = each((axis) => clamp(wanted[axis], 0, this.size - this.span));
    this.#place.value = {
      corner,
      cursor: each((axis) => clamp(cursor[axis], corner[axis], corner[axis] + this.span - 1)),
    };
  }

  panBy(down: number, right: number): void {
    this.panTo({ row: this.corner.row + down, col: this.corner.col + right });
  }

  /** Moves the cursor, and the view only as far as it must. */
  pointAt(cell: Cell, { takesFocus = false } = {}): void {
    if (takesFocus) this.#focusRequest = 'by key';
    else if (sameCell(cell, this.cursor)) return;
    this.panTo(
      each((axis) => clamp(this.corner[axis], cell[axis] - this.span + 1, cell[axis])),
      cell,
    );
    this.hovered.value = this.cursor;
  }

  /** Brings a cell into view if it isn't. For a winning move that is its whole run, if any zoom can show that. */
  reveal(cell: Cell): void {
    const run = this.#runThrough(cell);
    if (run.length > this.span) this.zoomTo(run.length);
    if (!run.every((one) => this.has(one))) this.#centreOn(centreOf(run));
  }

  jumpTo(cell: Cell, isByKey: boolean): void {
    this.#focusRequest = isByKey ? 'by key' : 'by pointer';
    this.#centreOn(cell);
    this.aimAt(cell, isByKey);
  }

  /** Whether the cursor should take the focus now, and what has moved it. */
  takeFocusRequest(): 'by key' | 'by pointer' | undefined {
    const request = this.#focusRequest;
    this.#focusRequest = undefined;
    return request;
  }

  #centreOn(cell: Cell): void {
    this.panTo(
      each((axis) => cell[axis] - Math.floor(this.span / 2)),
      cell,
    );
  }

  #runThrough(cell: Cell): readonly Cell[] {
    const run = this.snapshot?.runs.find((cells) => cells.some((one) => sameCell(one, cell)));
    return run && run.length <= widestSpan(this.size) ? run : [cell];
  }
}

const centreOf = (cells: readonly Cell[]): Cell => cells[Math.floor(cells.length / 2)] ?? { row: 0, col: 0 };

const AXES = ['row', 'col'] as const;

const each = (value: (axis: keyof Cell) => number): Cell => ({ row: value('row'), col: value('col') });

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
