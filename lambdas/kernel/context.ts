import type { Board, Cell } from '../../core/rules/board.ts';
import type { Level } from '../../core/rules/options.ts';
import type { Serving } from '../http/serve.ts';
import type { Store } from '../store/store.ts';
import type { UnreadableItemError } from '../store/table.ts';

/** What one request works with. */
export interface Context extends Pick<Serving, 'report' | 'createKeyHash'> {
  readonly store: Store;
  /** Epoch milliseconds. */
  readonly now: () => number;
  /** The id of the user who may run every league, and list and erase every user. */
  readonly operator?: string;
  /** How long a game is kept from its creation, and a result from its end. Without it, for ever. */
  readonly keepSeconds?: number;
  /** A function that only reads games has none. */
  readonly bot?: Bot;
  /** Waits for so many milliseconds, in place of a real timer. */
  readonly pause?: (ms: number) => unknown;
}

export interface Bot {
  think(board: Board, moves: readonly Cell[], level: Level, seed: number): Cell | Promise<Cell>;
  /** The longest that `think` may take if it is called now. */
  longestMs(): number;
}

/** What a process makes each request's context from. */
export interface Wiring extends Omit<Context, 'store'> {
  readonly openStore: () => Store;
}

export const openContext = (wiring: Wiring): Context => ({ ...wiring, store: wiring.openStore() });

export const expiryOf = ({ keepSeconds }: Pick<Context, 'keepSeconds'>, from: number): number | null =>
  keepSeconds ? from + keepSeconds * 1000 : null;

/** A head that is damaged, or of a newer release, spoils only its own game. Whatever skips it says so in the log. */
export function logUnreadable({ report }: Context, gameId: string, error: UnreadableItemError): undefined {
  report({ route: 'SKIPPED', requestId: '', gameId, status: 500, error });
}
