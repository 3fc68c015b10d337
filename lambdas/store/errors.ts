/** DynamoDB is down, slow or throttling, or the game is too busy. A write may or may not have happened. */
export class UnavailableError extends Error {
  override readonly name = 'UnavailableError';
}

/** A stored item that this release must not act on. The message names attributes, never their values. */
export class UnreadableItemError extends Error {
  override readonly name = 'UnreadableItemError';
}
