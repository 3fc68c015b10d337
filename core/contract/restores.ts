// A restore gives every game a version that the clock decides, above any that was given out before.

/** No game changes, and no league gains a result, this often in a millisecond. It fits in 53 bits until the year 2255. */
const NUMBERS_A_MILLISECOND = 1000;

export const floorAt = (now: number): number => now * NUMBERS_A_MILLISECOND;

/** Whether the game has been restored between two of its versions. It may then have lost moves, and gained others. */
export const isRestored = (earlier: { readonly version: number }, later: { readonly version: number }): boolean =>
  later.version - earlier.version > 100 * NUMBERS_A_MILLISECOND;
