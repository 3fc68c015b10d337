import { type Cell, MAX_WHOLE_SIZE } from '../../core/rules/board.ts';

/** In rem, so that they grow with the reader's font: the smallest cell that a counter fits, and a cell of a board that pans. */
export const SMALLEST_CELL = 0.9;
export const PANNED_CELL = 2.4;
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

/** The square of `span` × `span` cells that is drawn, and the keyboard's cursor, which is always inside it. */
export class Viewport {
  readonly size: number;
  span: number;
  corner: Cell = { row: 0, col: 0 };
  cursor: Cell = { row: 0, col: 0 };

  constructor(size: number) {
    this.size = size;
    this.span = 0;
  }

  /** The cell that is drawn in this place, counting row by row. */
  cellAt(index: number): Cell {
    return { row: this.corner.row + Math.floor(index / this.span), col: this.corner.col + (index % this.span) };
  }

  has(cell: Cell): boolean {
    return AXES.every((axis) => cell[axis] >= this.corner[axis] && cell[axis] < this.corner[axis] + this.span);
  }

  get centre(): Cell {
    return each((axis) => this.corner[axis] + Math.floor(this.span / 2));
  }

  /** The sides on which the board goes on past the view. */
  get beyond(): string[] {
    const { row, col } = this.corner;
    const sides = { up: row > 0, left: col > 0, down: row + this.span < this.size, right: col + this.span < this.size };
    return Object.entries(sides).flatMap(([side, goesOn]) => (goesOn ? side : []));
  }

  /** Moves the view, and the cursor only as far as it must. */
  panTo(corner: Cell): void {
    this.corner = each((axis) => clamp(corner[axis], 0, this.size - this.span));
    this.cursor = each((axis) => clamp(this.cursor[axis], this.corner[axis], this.corner[axis] + this.span - 1));
  }

  /** Moves the cursor, and the view only as far as it must. */
  pointAt(cell: Cell): void {
    this.cursor = each((axis) => clamp(cell[axis], 0, this.size - 1));
    this.panTo(each((axis) => clamp(this.corner[axis], this.cursor[axis] - this.span + 1, this.cursor[axis])));
  }

  centreOn(cell: Cell): void {
    this.cursor = cell;
    this.panTo(each((axis) => cell[axis] - Math.floor(this.span / 2)));
  }
}

const AXES = ['row', 'col'] as const;

const each = (value: (axis: keyof Cell) => number): Cell => ({ row: value('row'), col: value('col') });

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
