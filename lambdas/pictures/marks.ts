import { type Cell, type Player, sameCell } from '../../core/rules/board.ts';
import type { Canvas } from './canvas.ts';
import { CARD, TINTS, TONES } from './colours.ts';
import { type Geometry, tileOf } from './geometry.ts';
import { isInFrame, type Scene } from './scene.ts';
import { type Point, path, rim, type Shape, square, strokes } from './shapes.ts';

/** Draws what these cells hold: marks, the winning run and the last move. */
export function drawMarks(canvas: Canvas, geometry: Geometry, scene: Scene, cells: readonly Cell[]): void {
  const { half, radius } = tileOf(geometry);
  const tile = square(half, radius);
  // The page draws each mark in a box of 24 units.
  const unit = (geometry.roomy ? half * 2 * 0.58 : geometry.cell * 0.7) / 24;
  const shapes = {
    1: strokes([path(unit, -8, -8, 8, 8), path(unit, 8, -8, -8, 8)], 4 * unit),
    2: rim(10.9 * unit, 10.9 * unit, 3.8 * unit),
  };

  const run = cells.filter((cell) => isInRun(scene, cell));
  // The caller may not know who made an old mark, but every cell of the run is the winner's.
  const winner = run.map((cell) => scene.markAt(cell)).find((mark) => mark !== 0);
  if (winner) drawStrike(canvas, geometry, scene, run, winner);

  const isLast = (cell: Cell): boolean => scene.lastMove !== null && sameCell(cell, scene.lastMove);
  // The last move may overlap its neighbours, so it goes on top.
  for (const cell of [...cells.filter((cell) => !isLast(cell)), ...cells.filter(isLast)]) {
    const won = winner !== undefined && isInRun(scene, cell);
    const mark = won ? winner : scene.markAt(cell);
    if (mark === 0) continue;
    const centre = geometry.centreOf(cell);
    if (isLast(cell)) drawHighlight(canvas, geometry, centre, mark, won);
    else if (won) canvas.paint(tile, centre, TONES[mark]);
    canvas.paint(shapes[mark], centre, won ? CARD : TONES[mark]);
  }
}

/** The last move's tile: tinted and outlined, or with a light inner line if it is filled as part of the run. */
function drawHighlight(canvas: Canvas, geometry: Geometry, centre: Point, mark: Player, won: boolean): void {
  const pen = Math.round(Math.sqrt(geometry.cell) * 0.4);
  const tile = tileOf(geometry);
  // A grid's cell has no room for the outline beside its mark, so the tile grows.
  const growth = geometry.roomy ? 0 : won ? 2 * pen : pen;
  const half = tile.half + growth;
  const radius = tile.radius + growth;
  canvas.paint(square(half, radius), centre, TONES[mark]);
  if (won) canvas.paint(rim(half - pen, radius - pen, pen), centre, CARD);
  else canvas.paint(square(half - pen, radius - pen), centre, TINTS[mark]);
}

function isInRun({ line }: Scene, { row, col }: Cell): boolean {
  if (!line) return false;
  const { from, to } = line;
  const between = (row - from.row) * (row - to.row) <= 0 && (col - from.col) * (col - to.col) <= 0;
  return between && (row - from.row) * (to.col - from.col) === (col - from.col) * (to.row - from.row);
}

/** As on the page, it runs behind the marks and joins their cells into one shape. It follows a run out of the frame. */
function drawStrike(canvas: Canvas, geometry: Geometry, scene: Scene, run: readonly Cell[], winner: Player): void {
  if (!scene.line) return;
  const { from, to } = scene.line;
  for (const way of [1, -1]) {
    const down = way * Math.sign(to.row - from.row);
    const across = way * Math.sign(to.col - from.col);
    const arm = (length: number): Shape =>
      strokes([path(length, 0, 0, across, down)], geometry.cell * (geometry.roomy ? 0.16 : 0.22));
    const inner = arm(geometry.cell / 2);
    const outer = arm(geometry.cell / 2 + geometry.fringe * 0.7);
    for (const cell of run) {
      const next = { row: cell.row + down, col: cell.col + across };
      if (!isInRun(scene, next)) continue;
      canvas.paint(isInFrame(scene.frame, next) ? inner : outer, geometry.centreOf(cell), TONES[winner]);
    }
  }
}
