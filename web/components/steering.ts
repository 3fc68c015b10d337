import type { Cell } from '../../core/rules/board.ts';
import type { View } from '../state/view.ts';

/** A press that travels further than this is a drag, and plays no move. */
const DRAG_PX = 8;

/** The keys of the ARIA grid pattern. The arrows also work from outside the grid, wherever nothing else uses them. */
export function steerByKeys(grid: HTMLElement, view: View, signal: AbortSignal): void {
  function steer(event: KeyboardEvent): void {
    const focused = document.activeElement;
    const isFree = event.key.startsWith('Arrow') && !focused?.closest('input, select, textarea, dialog');
    if (!isFree && !grid.contains(focused)) return;
    const { size, span, cursor } = view;
    const { row, col } = cursor;
    const targets: Record<string, Cell> = {
      ArrowUp: { row: row - 1, col },
      ArrowDown: { row: row + 1, col },
      ArrowLeft: { row, col: col - 1 },
      ArrowRight: { row, col: col + 1 },
      PageUp: { row: row - span, col },
      PageDown: { row: row + span, col },
      Home: { row: event.ctrlKey ? 0 : row, col: 0 },
      End: { row: event.ctrlKey ? size - 1 : row, col: size - 1 },
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    view.pointAt(target, { takesFocus: true });
  }
  document.addEventListener('keydown', steer, { signal });
}

/** Dragging and scrolling, for a board that is larger than its view. Both move it by whole cells. */
export function steerByPointer(grid: HTMLElement, view: View): void {
  const inCells = (pixels: number): number => (pixels * view.span) / grid.clientWidth;
  const pans = (): boolean => view.span < view.size;
  let press: { readonly x: number; readonly y: number; readonly corner: Cell; dragging: boolean } | undefined;

  grid.addEventListener('pointerdown', ({ isPrimary, clientX, clientY }) => {
    if (isPrimary) press = pans() ? { x: clientX, y: clientY, corner: view.corner, dragging: false } : undefined;
  });
  grid.addEventListener('pointermove', ({ isPrimary, buttons, clientX, clientY, pointerId }) => {
    if (!isPrimary) return;
    if (!buttons) press = undefined;
    if (!press) return;
    const right = clientX - press.x;
    const down = clientY - press.y;
    press.dragging ||= Math.hypot(right, down) > DRAG_PX;
    if (!press.dragging) return;
    grid.setPointerCapture(pointerId);
    const { row, col } = press.corner;
    view.panTo({ row: row - Math.round(inCells(down)), col: col - Math.round(inCells(right)) });
  });
  // Or Chromium takes a flick for a fling, and spends the next tap on stopping it.
  const claim = (event: TouchEvent): unknown => press?.dragging && event.touches.length === 1 && event.preventDefault();
  grid.addEventListener('touchmove', claim, { passive: false });
  grid.addEventListener('click', (event) => event.detail > 0 && press?.dragging && event.stopPropagation(), true);

  // A trackpad scrolls by less than a cell at a time, so the fractions add up here.
  let rest: Cell = { row: 0, col: 0 };
  function scroll(event: WheelEvent): void {
    if (event.ctrlKey || !pans()) return;
    event.preventDefault();
    const down = rest.row + inCells(event.deltaY);
    const right = rest.col + inCells(event.deltaX);
    rest = { row: down % 1, col: right % 1 };
    view.panBy(Math.trunc(down), Math.trunc(right));
  }
  grid.addEventListener('wheel', scroll, { passive: false });
}
