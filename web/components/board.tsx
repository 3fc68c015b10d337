// A board with its counters. Only the cells in view exist, and panning gives them new coordinates.
// biome-ignore-all lint/a11y/useSemanticElements: this is ARIA's grid, whose cells are buttons
// biome-ignore-all lint/a11y/useFocusableInteractive: in such a grid the cells take the focus, and not the rows
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Move } from '../../client/index.ts';
import { type Cell, type Player, sameCell } from '../../core/rules/board.ts';
import { notify } from '../state/notices.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { View } from '../state/view.ts';
import { cellName, markName } from '../words/board.ts';
import { Arrows, Edges, Strikes } from './edges.tsx';
import { classes, useWork } from './hooks.ts';
import { steerByKeys, steerByPointer } from './steering.ts';

interface Props {
  readonly view: View;
  readonly snapshot: Snapshot;
  /** Whose mark a click would make, if anyone's. */
  readonly turn?: Player;
  /** Moves that the server has not confirmed. */
  readonly pending?: readonly Move[];
  /** The move that a review prefers to the last one. */
  readonly better?: Cell;
  readonly onPlay?: (cell: Cell) => void;
  /** It is only a picture. */
  readonly inert?: boolean;
}

/** A finger can't be trusted with a cell narrower than this, so there its first tap only aims. */
const FINGER_PX = 28;
/** For this long after the board has shifted on the page, a finger may be on its way to what was there before. */
const SETTLE_MS = 700;

export function Board({ view, snapshot, turn, pending = [], better, onPlay, inert }: Props): VNode {
  const board = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLDivElement>(null);
  /** The cell that was under the pointer when it went down, and the one that was clicked before. */
  const press = useRef<{ cell?: Cell; isFinger?: boolean; clicked?: Cell }>({}).current;
  const place = useRef<{ top?: number; shiftedAt: number }>({ shiftedAt: 0 }).current;
  const { size, span, cursor, corner, layout } = view;
  const isOpen = (cell: Cell): boolean => turn !== undefined && !snapshot.markAt(cell);
  view.snapshot = snapshot;

  useWork((signal) => {
    if (!board.current || !grid.current) return;
    const element = board.current;
    const fit = (): void =>
      view.fit(element.clientWidth / Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
    // In the next frame, because a new layout changes the height that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || fit()));
    observer.observe(element);
    signal.addEventListener('abort', () => observer.disconnect());
    fit();
    if (inert) return;
    steerByKeys(grid.current, view, signal);
    steerByPointer(grid.current, view);
  });
  useLayoutEffect(() => {
    const top = board.current?.offsetTop;
    if (top !== (place.top ?? top)) place.shiftedAt = Date.now();
    place.top = top;
  });
  // Focus belongs to a place in the view, and must follow the cursor when either moves.
  useLayoutEffect(() => {
    const wanted = view.takeFocusRequest();
    const element = grid.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (wanted || grid.current?.contains(document.activeElement)) element?.focus({ preventScroll: true });
    // The page scrolls after a key, but never under a finger.
    if (wanted === 'by key' && matchMedia('(hover: hover)').matches) element?.scrollIntoView({ block: 'nearest' });
  });

  function onClick(cell: Cell, { detail: clicks, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const { cell: pressed = cell, clicked } = press;
    Object.assign(press, { cell: undefined, clicked: cell });
    // The view has moved during the press, so this is not the cell that was meant.
    if (clicks > 0 && !sameCell(cell, pressed)) return;
    const isAimed = view.isAimedAt(cell);
    // The second half of a double click would only be told that the cell is taken.
    if (clicks > 1 && !isAimed && clicked && sameCell(cell, clicked)) return;
    const isHardToHit = currentTarget.offsetWidth < FINGER_PX || Date.now() - place.shiftedAt < SETTLE_MS;
    const isUnsure = isAimed ? view.aim?.isUnsure : clicks > 0 && press.isFinger && isHardToHit;
    view.aimAt(isUnsure && isOpen(cell) ? cell : undefined);
    const text = `${clicks > 0 ? 'Tap' : 'Press'} it again to play ${cellName(size, cell)}.`;
    if (view.aim) notify(text, { holds: () => view.isAimedAt(cell), stays: true });
    else onPlay?.(cell);
  }

  function cellAt(cell: Cell): VNode {
    const is = (another: Cell | undefined): boolean => another !== undefined && sameCell(cell, another);
    const sent = pending.find(is);
    const mark = snapshot.markAt(cell) || sent?.player;
    const won = snapshot.runs.some((run) => run.some(is));
    const notes = [mark ? markName(mark) : 'Empty', sent && 'sending', won && 'winning', is(better) && 'better'];
    const onDiagonal = cell.row === cell.col || cell.row + cell.col === size - 1;
    return (
      <button
        type="button"
        role="gridcell"
        aria-label={[...notes.filter(Boolean), cellName(size, cell)].join(', ')}
        aria-colindex={cell.col + 1}
        tabIndex={is(cursor) ? 0 : -1}
        data-mark={mark ?? ''}
        class={classes({
          won,
          onDiagonal,
          last: is(snapshot.last),
          pending: sent,
          aimed: view.isAimedAt(cell),
          better: is(better),
        })}
        onPointerEnter={() => (view.hovered.value = cell)}
        onPointerDown={({ pointerType }) => Object.assign(press, { cell, isFinger: pointerType === 'touch' })}
        onFocus={() => view.pointAt(cell)}
        onClick={(event) => onClick(cell, event)}
      />
    );
  }

  const across = Array.from({ length: span }, (_, index) => index);
  const style = { '--span': span, '--margin': `${layout.gutter}rem` };
  return (
    <div class="board" ref={board} inert={inert} style={style} data-scale={layout.scale} data-turn={turn ?? ''}>
      <div
        class="cells"
        ref={grid}
        role="grid"
        aria-label="Board"
        aria-rowcount={size}
        aria-colcount={size}
        onPointerLeave={() => (view.hovered.value = undefined)}
      >
        {across.map((down) => (
          <div role="row" aria-rowindex={corner.row + down + 1}>
            {across.map((right) => cellAt({ row: corner.row + down, col: corner.col + right }))}
          </div>
        ))}
      </div>
      <Strikes view={view} snapshot={snapshot} />
      <Arrows view={view} />
      <Edges view={view} snapshot={snapshot} isOpen={isOpen} />
    </div>
  );
}
