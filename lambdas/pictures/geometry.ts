import type { Cell } from '../../core/rules/board.ts';
import { advanceOf } from './pen.ts';
import { labelsOf, type Scene } from './scene.ts';
import type { Point } from './shapes.ts';

/** Where everything goes, in pixels. From the cells outwards come the fringe, the coordinates, arrows and a margin. */
export interface Geometry {
  readonly width: number;
  readonly height: number;
  /** As on the page, the cells of a board up to 6 are cards apart, and those of a larger one a grid. */
  readonly roomy: boolean;
  /** A cell's side. It is even, so that a cell's centre is a whole pixel. */
  readonly cell: number;
  /** The corner of the cells, and the side of them all. */
  readonly left: number;
  readonly top: number;
  readonly span: number;
  /** The strip round the cells in which a larger board fades out. */
  readonly fringe: number;
  readonly digitHeight: number;
  /** How far every second column's number is raised, so that wide numbers can't touch. 0 if they fit side by side. */
  readonly stagger: number;
  readonly centreOf: (cell: Cell) => Point;
}

export const MARGIN = 30;
const ARROW_ROOM = 24;
export const LABEL_GAP = 12;

export function geometryOf(scene: Scene): Geometry {
  const { size, frame } = scene;
  const whole = frame.side === size;
  const roomy = whole && size <= 6;
  const cell = 2 * Math.floor((roomy ? 660 : whole ? 900 : 840) / frame.side / 2);
  const span = cell * frame.side;
  const fringe = whole ? 0 : 26;
  const digitHeight = cell >= 56 ? 23 : 19;
  const ends = [0, frame.side - 1].map((step) => labelsOf(scene, { row: frame.top + step, col: frame.left + step }));
  const widest = (axis: keyof Cell): number =>
    Math.max(...ends.map((end) => end[axis].length)) * advanceOf(digitHeight);
  const stagger = widest('col') + digitHeight / 3 > cell ? digitHeight + LABEL_GAP : 0;
  const border = MARGIN + fringe + (whole ? 0 : ARROW_ROOM);
  const left = border + widest('row') + LABEL_GAP;
  const top = border + stagger + digitHeight + LABEL_GAP;
  const centreOf = ({ row, col }: Cell): Point => [
    left + (col - frame.left + 0.5) * cell,
    top + (row - frame.top + 0.5) * cell,
  ];
  const width = left + span + border;
  const height = top + span + border;
  return { width, height, roomy, cell, left, top, span, fringe, digitHeight, stagger, centreOf };
}

/** The rounded square that a card, the last move and a cell of the winning run fill. */
export function tileOf({ roomy, cell }: Geometry): { half: number; radius: number } {
  const half = cell / 2 - (roomy ? Math.round(cell * 0.035) : Math.ceil(cell * 0.04));
  return { half, radius: half * 0.28 };
}
