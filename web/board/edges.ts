import { columnName, rowName } from '../../core/records/cells.ts';
import type { Cell } from '../../core/rules/board.ts';
import { diagonals, linesThrough } from '../../core/rules/counters.ts';
import { isStill, make, write } from '../dom.ts';
import type { Snapshot } from '../snapshot.ts';
import { lineName, signed } from '../words/board.ts';
import { CHARACTER, SMALLEST_CELL, type Viewport } from './viewport.ts';

/** The class that colours a counter's value. */
export const leaning = (value: number): string => (value > 0 ? 'x' : value < 0 ? 'o' : '');

const SIDES = ['row-numbers', 'col-numbers', 'row-counters', 'col-counters', 'diagonal', 'anti-diagonal'] as const;

/** What is drawn around the cells: numbers above and to the left, and each line's counter where that line ends. */
export class Edges {
  readonly #viewport: Viewport;
  readonly #sides = new Map(SIDES.map((side) => [side, make('div', { class: `edge ${side}` })]));
  readonly #counters = new Map<number, HTMLElement>();

  constructor(board: HTMLElement, viewport: Viewport) {
    this.#viewport = viewport;
    board.append(...this.#sides.values());
  }

  /** `moved` says that the snapshot's last move is new. `cell` is a cell's width in rem. */
  draw({ size, inARow, counters, last }: Snapshot, moved: boolean, cell: number): void {
    const { span, corner } = this.#viewport;
    const from = (first: number): number[] => Array.from({ length: span }, (_, index) => first + index);
    const touched = last ? linesThrough(size, last) : [];
    const [diagonal, antiDiagonal] = diagonals(size);

    const textOf = (line: number): string => signed(counters.get(line) ?? 0).replace(',', '');
    const widthOf = (texts: string[]): number => CHARACTER * Math.max(...texts.map(({ length }) => length)) + 0.15;

    /** Where names need more room than a cell, only every second or third is written. */
    const name =
      (nameOf: typeof rowName, room: number) =>
      (element: HTMLElement, index: number): void => {
        element.ariaHidden = 'true';
        write(element, index % Math.ceil(room / cell) === 0 ? nameOf(size, index) : '');
      };
    const counter = (element: HTMLElement, line: number): void => {
      const value = counters.get(line) ?? 0;
      write(element, textOf(line));
      element.role = 'img';
      element.ariaLabel = `${lineName(size, line)} counter: ${signed(value)}`;
      element.className = `counter ${leaning(value)}`;
      element.classList.toggle('touched', touched.includes(line));
      element.classList.toggle('full', inARow === size && Math.abs(value) === size);
      element.style.setProperty('--share', String(Math.abs(value) / size));
      element.style.setProperty('--characters', String(textOf(line).length));
      if (moved && touched.includes(line) && !isStill()) element.animate({ scale: [1, 1.3, 1] }, 350);
      this.#counters.set(line, element);
    };

    this.#counters.clear();
    this.#fill('row-numbers', from(corner.row), name(rowName, 0.8));
    this.#fill('col-numbers', from(corner.col), name(columnName, widthOf([columnName(size, corner.col + span - 1)])));
    this.#fill('row-counters', from(corner.row), counter);
    this.#fill('col-counters', from(size + corner.col), counter);
    this.#fill('diagonal', [diagonal], counter);
    this.#fill('anti-diagonal', [antiDiagonal], counter);

    const counterWidth = widthOf(['−0', ...from(size + corner.col).map(textOf)]);
    this.#sides.get('col-counters')?.classList.toggle('staggered', cell < counterWidth);
    this.#sides.get('col-counters')?.classList.toggle('crowded', 2 * cell < counterWidth || cell < SMALLEST_CELL);
    this.#sides.get('row-counters')?.classList.toggle('crowded', cell < SMALLEST_CELL);
  }

  /** Picks out the counters that a mark on this cell counts towards. */
  preview(cell: Cell | undefined): void {
    const lines = cell ? linesThrough(this.#viewport.size, cell) : [];
    for (const [line, element] of this.#counters) element.toggleAttribute('data-near', lines.includes(line));
  }

  #fill(name: (typeof SIDES)[number], values: number[], draw: (element: HTMLElement, value: number) => void): void {
    const side = this.#sides.get(name);
    if (side?.childElementCount !== values.length) side?.replaceChildren(...values.map(() => make('span')));
    values.forEach((value, index) => {
      const element = side?.children[index];
      if (element instanceof HTMLElement) draw(element, value);
    });
  }
}
