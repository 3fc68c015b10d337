// The controls for getting round a large board: zoom, the last move, and a cell by its name.
import { cellNamed, isLettered } from '../../core/records/cells.ts';
import { isOnBoard } from '../../core/rules/board.ts';
import { find } from '../dom.ts';
import { notify } from '../notices.ts';
import { keep, recall } from '../storage.ts';
import { cellName } from '../words/board.ts';
import type { BoardView } from './view.ts';
import { MIN_SPAN, ROOMY_SIZE, widestSpan } from './viewport.ts';

const ZOOM_STEP = 1.5;

/** Returns the function that brings them up to date. */
export function showNavigation(root: HTMLElement, board: BoardView, size: number): () => void {
  const form = find(root, '.jump', HTMLFormElement);
  const field = (name: string): HTMLInputElement => find(form, `[name=${name}]`, HTMLInputElement);
  const row = field('row');
  const col = field('col');
  const cell = field('cell');
  for (const each of [row, col]) Object.assign(each, { max: size, placeholder: `1–${size}` });
  const example = cellName(size, { row: Math.floor(size / 2), col: Math.floor(size / 2) });
  cell.placeholder = `Like ${example}`;
  for (const unused of isLettered(size) ? [row, col] : [cell]) unused.parentElement?.remove();

  form.onsubmit = (event) => {
    event.preventDefault();
    const target = isLettered(size)
      ? cellNamed(size, cell.value.normalize('NFKC').replace(/\s/g, ''))
      : { row: row.valueAsNumber - 1, col: col.valueAsNumber - 1 };
    if (Number.isInteger(target.row) && isOnBoard(size, target)) board.jumpTo(target);
    else notify(`This board has no such cell. Write a letter and a number, like ${example}.`);
  };

  function zoom(factor: number): void {
    board.zoomTo(Math.round(board.span * factor));
    keep(String(size), 'zoom', board.span);
  }
  const zoomIn = find(root, '.zoom .in');
  const zoomOut = find(root, '.zoom .out');
  const latest = find(root, '.latest');
  zoomIn.onclick = () => zoom(1 / ZOOM_STEP);
  zoomOut.onclick = () => {
    if (board.span < widestSpan(size)) zoom(ZOOM_STEP);
  };
  latest.onclick = () => {
    const { lastMove } = board;
    if (lastMove) board.jumpTo(lastMove);
  };
  find(root, '.zoom').hidden = size <= ROOMY_SIZE;

  function update(): void {
    const { span, lastMove } = board;
    form.hidden = span === size;
    latest.hidden = !lastMove;
    // Not `disabled`, which would drop the focus.
    zoomIn.ariaDisabled = String(span <= MIN_SPAN);
    zoomOut.ariaDisabled = String(span >= widestSpan(size));
  }
  board.addEventListener('fit', update);
  board.zoomTo(recall(String(size), 'zoom'));
  return update;
}
