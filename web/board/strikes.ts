import type { Cell, Player } from '../../core/rules/board.ts';
import { make } from '../dom.ts';

/** A stroke through the part of each winning run that is in view. The style sheet works out where, in cells. */
export function strike(layer: HTMLElement, corner: Cell, runs: readonly Cell[][], player: Player | undefined): void {
  while (layer.childElementCount > runs.length) layer.lastChild?.remove();
  runs.forEach((run, index) => {
    const stroke = layer.querySelectorAll('i')[index] ?? layer.appendChild(make('i'));
    const from = run[0];
    const to = run.at(-1);
    stroke.hidden = !from;
    if (!from || !to) return;
    const down = to.row - from.row;
    const right = to.col - from.col;
    stroke.className = player === 1 ? 'x' : 'o';
    stroke.style.setProperty('--row', String(from.row - corner.row));
    stroke.style.setProperty('--col', String(from.col - corner.col));
    stroke.style.setProperty('--length', String(Math.hypot(down, right)));
    stroke.style.rotate = `${Math.atan2(down, right)}rad`;
  });
}
