// The openings that strength is judged on. Tune nothing on them.
import { trainingOpenings } from '../../scripts/train/train.ts';
import { allCells } from '../../test/support/oracle.ts';
import { seeded } from '../../test/support/random.ts';

const FIRST = 2_000_000;
/** The numbers of the openings on which to try a change out. */
const FOR_TUNING = Array.from({ length: 1000 }, (_, index) => 500_000 + index);

/** Two to five marks scattered over a 5×5 patch, which may be anywhere on the board. */
export function openingOf({ size }, number) {
  const random = seeded(number);
  const side = Math.min(5, size);
  const top = random.below(size - side + 1);
  const left = random.below(size - side + 1);
  const cells = random.shuffle(allCells(side)).slice(0, 2 + (number % 4));
  return cells.map(([row, col]) => [top + row, left + col]);
}

/** The same for two openings if one is the other turned, mirrored, or played in another order. */
export function keyOf({ size }, moves) {
  const views = [0, 1, 2, 3, 4, 5, 6, 7].map((view) => {
    const marks = moves.map(([row, col], index) => {
      const cell = [view & 1 ? size - 1 - row : row, view & 2 ? size - 1 - col : col];
      return `${index % 2}:${view & 4 ? cell.reverse() : cell}`;
    });
    return `${size} ${marks.sort().join(' ')}`;
  });
  return views.sort()[0];
}

/** The keys of the openings that the bot was trained or tuned on. */
const usedOn = (board) => [
  ...trainingOpenings().map(({ board, cells }) =>
    keyOf(
      board,
      cells.map(({ row, col }) => [row, col]),
    ),
  ),
  ...FOR_TUNING.map((number) => keyOf(board, openingOf(board, number))),
];

/** So many openings that differ from each other, and from those whose keys are `used`. */
export function freshOpenings(board, count, used = usedOn(board)) {
  const seen = new Set(used);
  const openings = [];
  for (let number = FIRST; openings.length < count; number++) {
    const moves = openingOf(board, number);
    if (!seen.has(keyOf(board, moves))) openings.push({ number, moves });
    seen.add(keyOf(board, moves));
  }
  return openings;
}
