// What is drawn around and over a board's cells.
import type { VNode } from 'preact';
import { columnName, rowName } from '../../core/records/cells.ts';
import type { Cell } from '../../core/rules/board.ts';
import { diagonals, linesThrough } from '../../core/rules/counters.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { CHARACTER, hasCounters, SMALLEST_CELL, type View } from '../state/view.ts';
import { lineName, signed } from '../words/board.ts';
import { classes } from './hooks.ts';

interface Props {
  readonly view: View;
  readonly snapshot: Snapshot;
}

/** The class that colours a counter's value. */
export const leaning = (value: number): string => (value > 0 ? 'x' : value < 0 ? 'o' : '');

const widthOf = (texts: string[]): number => CHARACTER * Math.max(...texts.map(({ length }) => length)) + 0.15;

/** Numbers above and to the left, and each line's counter where that line ends. */
export function Edges({ view, snapshot, isOpen }: Props & { isOpen(cell: Cell): boolean }): VNode {
  const { size, inARow, counters, last } = snapshot;
  const { span, corner } = view;
  const { cell } = view.layout;
  const from = (first: number): number[] => Array.from({ length: span }, (_, index) => first + index);
  const touched = last ? linesThrough(size, last) : [];
  const pointed = view.hovered.value ?? view.aim?.cell;
  const near = pointed && isOpen(pointed) ? linesThrough(size, pointed) : [];
  const textOf = (line: number): string => signed(counters.get(line) ?? 0).replace(',', '');

  /** Where names need more room than a cell, only every second or third is written. */
  const names = (first: number, nameOf: typeof rowName, room: number): VNode[] =>
    from(first).map((index) => <span aria-hidden>{index % Math.ceil(room / cell) === 0 && nameOf(size, index)}</span>);

  function counter(line: number): VNode {
    const value = counters.get(line) ?? 0;
    const states = {
      touched: touched.includes(line),
      near: near.includes(line),
      full: inARow === size && Math.abs(value) === size,
    };
    const style = { '--share': Math.abs(value) / size, '--characters': textOf(line).length };
    const label = `${lineName(size, line)} counter: ${signed(value)}`;
    return (
      <span
        key={`${line} ${value}`}
        role="img"
        aria-label={label}
        class={`counter ${leaning(value)} ${classes(states)}`}
        style={style}
      >
        {textOf(line)}
      </span>
    );
  }

  const width = widthOf(['−0', ...from(size + corner.col).map(textOf)]);
  const crowded = cell < SMALLEST_CELL;
  const below = classes({ staggered: cell < width, crowded: crowded || 2 * cell < width });
  const [diagonal, antiDiagonal] = diagonals(size);
  return (
    <>
      <div class="edge row-numbers">{names(corner.row, rowName, 0.8)}</div>
      <div class="edge col-numbers">
        {names(corner.col, columnName, widthOf([columnName(size, corner.col + span - 1)]))}
      </div>
      {hasCounters(snapshot) && (
        <>
          <div class={`edge row-counters ${classes({ crowded })}`}>{from(corner.row).map(counter)}</div>
          <div class={`edge col-counters ${below}`}>{from(size + corner.col).map(counter)}</div>
          <div class="edge diagonal">{counter(diagonal)}</div>
          <div class="edge anti-diagonal">{counter(antiDiagonal)}</div>
        </>
      )}
    </>
  );
}

/** A stroke through the part of each winning run that is in view. The style sheet works out where, in cells. */
export function Strikes({ view, snapshot: { runs, last } }: Props): VNode {
  function stroke(run: readonly Cell[]): VNode | undefined {
    const shown = run.filter((cell) => view.has(cell));
    const [from] = shown;
    const to = shown.at(-1);
    if (!from || !to) return undefined;
    const way = [to.row - from.row, to.col - from.col] as const;
    const place = { '--row': from.row - view.corner.row, '--col': from.col - view.corner.col };
    return (
      <i
        data-player={last?.player}
        style={{ ...place, '--length': Math.hypot(...way), rotate: `${Math.atan2(...way)}rad` }}
      />
    );
  }
  return <div class="strikes">{runs.map(stroke)}</div>;
}

const DIRECTIONS = { up: [-1, 0], left: [0, -1], down: [1, 0], right: [0, 1] } as const;

/** One on each side past which the board goes on. */
export function Arrows({ view }: Pick<Props, 'view'>): VNode {
  const step = Math.ceil(view.span / 2);
  const arrows = Object.entries(DIRECTIONS).map(([side, [down, right]]) => (
    <div class={classes({ [side]: true, on: view.beyond.includes(side) })}>
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Pan ${side}`}
        onClick={() => view.panBy(down * step, right * step)}
      />
    </div>
  ));
  return <div class="beyond">{arrows}</div>;
}
