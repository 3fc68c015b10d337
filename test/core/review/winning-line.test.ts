import { expect, onTestFinished, test, vi } from 'vitest';
import { gridAfter } from '../../../core/bot/grid.ts';
import { Position } from '../../../core/bot/position.ts';
import { Prover } from '../../../core/bot/prover.ts';
import { winningMove } from '../../../core/review/winning-line.ts';

test('however long a winning move is looked for, only the prover that was given is asked', () => {
  const position = new Position(gridAfter({ size: 15, inARow: 5, exact: false }, [{ row: 7, col: 7 }]));
  const prover = new Prover(position);
  // There is no win here to find, so the search is stopped once it has had enough work to want a prover.
  prover.wins = (_, work) => {
    if (work > 1_000_000) throw new Error('Enough');
    return false;
  };
  const proves = vi.spyOn(Prover.prototype, 'proves');
  onTestFinished(() => proves.mockRestore());
  expect(() => winningMove(position, prover)).toThrow('Enough');
  expect(proves.mock.contexts.map((asked) => asked === prover)).toEqual([true]);
});
