// The controls for getting round a large board: zoom, the last move, and a cell by its name.
import type { VNode } from 'preact';
import { cellNamed, isLettered } from '../../core/records/cells.ts';
import { isOnBoard } from '../../core/rules/board.ts';
import { notify } from '../state/notices.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { keep, ME } from '../state/storage.ts';
import { hasCounters, MIN_SPAN, middleOf, ROOMY_SIZE, type View, widestSpan } from '../state/view.ts';
import { cellName } from '../words/board.ts';
import { Button, withFields } from './parts.tsx';

const ZOOM_STEP = 1.5;

/** Whether what has the focus was reached by the keyboard, or is typed in. */
export const isByKey = (): boolean => document.activeElement?.matches(':focus-visible') ?? false;

export function Zoom({ view, snapshot }: { view: View; snapshot: Snapshot }): VNode {
  const { size, span } = view;
  const { last, inARow } = snapshot;
  function zoom(label: string, factor: number, isSpent: boolean): VNode {
    const act = (): void => view.zoomTo(Math.round(span * factor), { isChosen: true });
    // Not `disabled`, which would drop the focus.
    return (
      <button type="button" aria-disabled={isSpent} onClick={isSpent ? undefined : act}>
        {label}
      </button>
    );
  }
  const isOn = hasCounters(snapshot);
  return (
    <div class="actions">
      {size > ROOMY_SIZE && zoom('Zoom out', ZOOM_STEP, span >= widestSpan(size))}
      {size > ROOMY_SIZE && zoom('Zoom in', 1 / ZOOM_STEP, span <= MIN_SPAN)}
      {size > ROOMY_SIZE && (
        <button type="button" aria-disabled={!last} onClick={() => last && view.jumpTo(last, isByKey())}>
          Last move
        </button>
      )}
      {inARow < size && <Button act={() => keep(ME, 'counters', !isOn)}>{isOn ? 'Hide' : 'Show'} the counters</Button>}
    </div>
  );
}

export function Jump({ view }: { view: View }): VNode | null {
  const { size } = view;
  const example = cellName(size, middleOf(size));
  function jump({ cell = '', row, col }: Record<string, string>): void {
    const target = isLettered(size)
      ? cellNamed(size, cell.normalize('NFKC').replace(/\s/g, ''))
      : { row: Number(row) - 1, col: Number(col) - 1 };
    if (Number.isInteger(target.row) && isOnBoard(size, target)) view.jumpTo(target, isByKey());
    else notify(`This board has no such cell. Write a letter and a number, like ${example}.`);
  }
  const number = (label: string, name: string): VNode => (
    <label>
      {label} <input type="number" name={name} min={1} max={size} placeholder={`1–${size}`} required />
    </label>
  );
  const lettered = (
    <label>
      Cell <input name="cell" placeholder={`Like ${example}`} autocomplete="off" autocapitalize="none" required />
    </label>
  );
  return view.span === size ? null : (
    <form class="jump card" aria-label="Move around the board" onSubmit={withFields(jump)}>
      {isLettered(size) ? lettered : [number('Row', 'row'), number('Column', 'col')]}
      <button type="submit">Go</button>
      <p class="hint">Drag, scroll or use the arrow keys.</p>
    </form>
  );
}
