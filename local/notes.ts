// What the local server notes about itself, as items beside the games.
import type { Key } from '../lambdas/store/table.ts';

export const NOTES = 'local';

/** Is stored while the file may hold the bytes of an erased user. */
export const ERASED: Key = { pk: NOTES, sk: 'erased' };

/** Is stored once someone has given `keepDays` a number, so that the expiries in the folder are known to be wanted. */
export const EXPIRY_CHOSEN: Key = { pk: NOTES, sk: 'expiry' };

/** Its `at` is the last time at which a move could be taken, or at which a backup was made. */
export const ALIVE: Key = { pk: NOTES, sk: 'alive' };
