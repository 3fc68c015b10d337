import * as v from 'valibot';
import { MAX_WHOLE_SIZE, sameCell } from '../../../core/rules/board.ts';
import { diagonals, rowAndColumn } from '../../../core/rules/counters.ts';
import type { GameState } from '../../../core/rules/game.ts';
import { marksOf } from '../../../core/rules/lookup.ts';
import { checked, Integer } from '../formats/packing.ts';
import { type Layout, pageKey } from '../head.ts';
import { type Key, ttlOf } from '../table.ts';
import { fileLog, readMoves, unfiledMoves } from './log.ts';
import { membersOf, placeInTile, tileKey } from './tiles.ts';

const CounterPage = v.object({ counter: Integer, move: Integer });

const PICTURED_MOVES = 512;

const counterKey = (game: GameState, line: number): Key => pageKey(game, `counter#${line}`);

/**
 * Format 1's layout for boards over 19, in which its games play on to their end. No new game gets it. Each row's and
 * column's counter is a page, and tiles don't know whose a mark is, so only full lines can win.
 */
export const paged: Layout = {
  name: 'paged',
  isWhole: false,
  logLength: unfiledMoves,
  linesInHead: (size, lastMove) => [...diagonals(size), ...(lastMove ? rowAndColumn(size, lastMove) : [])],

  async lookAround({ table }, { game, log, counters }, cell) {
    const lines = rowAndColumn(game.options.size, cell);
    const [tile, ...pages] = await table.getEach([tileKey(game, cell), ...lines.map((line) => counterKey(game, line))]);
    const filed = lines.map((line, index): [number, number] => {
      const page = pages[index];
      return [line, page ? checked(CounterPage, page, 'counter page').counter : 0];
    });
    return {
      isTaken: log.some((played) => sameCell(played, cell)) || membersOf(tile).includes(placeInTile(cell)),
      // Pages may lack the last move, so the head's own counters go on top.
      counters: new Map([...filed, ...counters]),
      markAt: () => 0,
    };
  },

  async marksIn(pageStore, head) {
    const { options, moveCount } = head.game;
    const after = options.size <= MAX_WHOLE_SIZE ? 0 : Math.max(moveCount - PICTURED_MOVES, 0);
    return marksOf(await readMoves(pageStore, head, after, moveCount), after);
  },

  async catchUp(pageStore, head) {
    const { table } = pageStore;
    const { game, log, counters } = head;
    const cell = log.at(-1);
    const move = game.moveCount;
    const ttl = ttlOf(game.expiresAt);
    if (!cell) return;
    // A late copy from a slow request must not turn a counter back.
    const fromAnEarlierMove = { is: 'absent_or_below', attribute: 'move', value: move } as const;
    await Promise.all([
      ...rowAndColumn(game.options.size, cell).map((line) =>
        table.put({ ...counterKey(game, line), counter: counters.get(line) ?? 0, move, ttl }, fromAnEarlierMove),
      ),
      table.addMember(tileKey(game, cell), placeInTile(cell), { ttl }),
      fileLog(pageStore, head),
    ]);
  },
};
