import { type Canvas, mix } from './canvas.ts';
import { CARD, FAINT, OUTLINE, PAPER, RULE, TONES } from './colours.ts';
import { type Geometry, LABEL_GAP, MARGIN } from './geometry.ts';
import { Pen } from './pen.ts';
import { isInFrame, labelsOf, type Scene } from './scene.ts';
import { arrowhead, type Point } from './shapes.ts';

/** Labels the rows and columns, and picks out those of the last move in its colour. */
export function drawCoordinates(canvas: Canvas, geometry: Geometry, scene: Scene): void {
  const { frame, lastMove, markAt } = scene;
  const { left, top, fringe, digitHeight, stagger, centreOf } = geometry;
  const mover = lastMove && isInFrame(frame, lastMove) ? markAt(lastMove) : 0;
  const plain = new Pen(digitHeight, 0.14);
  const bold = new Pen(digitHeight, 0.185);
  const write = (label: string, at: Point, isLast: boolean): void =>
    mover && isLast ? bold.write(canvas, label, at, TONES[mover]) : plain.write(canvas, label, at, FAINT);

  const foot = top - fringe - LABEL_GAP;
  for (let index = 0; index < frame.side; index++) {
    const row = frame.top + index;
    const col = frame.left + index;
    const [x, y] = centreOf({ row, col });
    const raised = (col % 2) * stagger;
    const labels = labelsOf(scene, { row, col });
    write(labels.row, [left - fringe - LABEL_GAP - plain.widthOf(labels.row) / 2, y], row === lastMove?.row);
    write(labels.col, [x, foot - raised - digitHeight / 2], col === lastMove?.col);
    // A tick leads from a raised number down to its column.
    if (raised) canvas.fill([x - 1, foot - raised + 8], 2, raised - 4, mix(RULE, OUTLINE, 0.35));
  }
}

/** Rules off each side where the board ends. Where it goes on, the grid fades out and an arrow points the way. */
export function drawSides(canvas: Canvas, geometry: Geometry, { size, frame }: Scene): void {
  const { width, height, cell, left, top, span, fringe } = geometry;
  const sides = [
    { dx: -1, dy: 0, goesOn: frame.left > 0 },
    { dx: 1, dy: 0, goesOn: frame.left + frame.side < size },
    { dx: 0, dy: -1, goesOn: frame.top > 0 },
    { dx: 0, dy: 1, goesOn: frame.top + frame.side < size },
  ];
  /** A strip one pixel thick, `out` pixels outside a side, that starts `from` pixels along it. */
  const strip = ({ dx, dy }: Side, out: number, from: number, length: number, colour: number): void => {
    const across = dx + dy > 0 ? span + out : -1 - out;
    if (dx) canvas.fill([left + across, top + from], 1, length, colour);
    else canvas.fill([left + from, top + across], length, 1, colour);
  };

  for (const side of sides.filter(({ goesOn }) => goesOn)) {
    for (let out = 1; out < fringe; out++) {
      const faded = Math.ceil((8 * out) / fringe) / 9;
      strip(side, out, 0, span, mix(CARD, PAPER, faded));
      for (let from = -1; from < span; from += cell) strip(side, out, from, 2, mix(RULE, PAPER, faded ** 2));
    }
    const { dx, dy } = side;
    const x = dx ? (dx < 0 ? MARGIN : width - MARGIN) : left + span / 2;
    const y = dy ? (dy < 0 ? MARGIN : height - MARGIN) : top + span / 2;
    // Solid, because a chevron beside a number would read as "less than".
    canvas.paint(arrowhead(8, [dx, dy]), [x, y], OUTLINE);
  }
  for (const side of sides.filter(({ goesOn }) => !goesOn)) {
    for (let out = -1; out < 2; out++) strip(side, out, -2, span + 4, OUTLINE);
  }
}

/** A side of the frame, by the direction that leads out of it. */
interface Side {
  readonly dx: number;
  readonly dy: number;
}
