/** All that the bot has learnt, as whole numbers. `npm run train` fits them, and writes them to trained.ts. */
export interface Weights {
  /** The network of estimate.ts: for each input, what it adds to each unit. */
  readonly inputs: readonly number[];
  /** What each unit starts from, and then the worth of being the one to move. */
  readonly biases: readonly number[];

  /** The tables of appeal.ts. By a square's rank for the player to move, and then by its rank for the other player. */
  readonly ranks: readonly number[];
  /** By both of those at once. */
  readonly rankPairs: readonly number[];
  /** A rank tells only of two lines, so each of the four adds this by its shape, again for one player and then the other. */
  readonly shapes: readonly number[];

  /** The tables of move-order.ts. By a square's steps from the edge. */
  readonly room: readonly number[];
  /** By its offset from the player's own last move, and then by that from the other player's. */
  readonly nearness: readonly number[];
  /** For each link that leads to it, by kind. */
  readonly links: readonly number[];
}
