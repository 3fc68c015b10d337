// Every change to a game: load it, decide in a pure function, commit if it is unchanged, or else go round again.
import { ProblemError } from '../contract/problems.ts';
import { type Command, decide, dueTimeout } from '../rules/decide.ts';
import type { Finding, Outcome } from '../rules/decision.ts';
import { type Game, isExpired } from '../rules/game.ts';
import { UnavailableError } from '../store/errors.ts';
import type { Head, Store } from '../store/store.ts';
import { isGameId, seedOf } from './secrets.ts';

/** What one request works with. */
export interface Context {
  readonly store: Store;
  /** Epoch milliseconds. */
  readonly now: () => number;
}

/** Makes the command for a game. It throws a problem if the caller's token or invite doesn't fit. */
export type CommandFor = (game: Game) => Command;

// A round is lost only to another request's commit, so a game that takes this many is being hammered.
const MAX_ROUNDS = 8;

export function execute(context: Context, id: string, commandFor: CommandFor): Promise<Outcome> {
  return inRounds(async () => attempt(context, isGameId(id) ? await context.store.load(id) : undefined, commandFor));
}

/** As `execute`, but saves the load if this process remembers the game just before move `number`. */
export async function executeMove(
  context: Context,
  id: string,
  number: number,
  commandFor: CommandFor,
): Promise<Outcome> {
  const head = context.store.recall(id);
  if (head?.game.moveCount === number - 1) {
    // The commit has proved an acceptance right. Any other answer may rest on the past, and is dropped.
    try {
      const outcome = await attempt(context, head, commandFor);
      if (outcome?.kind === 'accepted') return outcome;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
    }
  }
  return execute(context, id, commandFor);
}

/** The game as it is now, with a due timeout recorded. */
export async function readGame(context: Context, id: string): Promise<Game> {
  return (await execute(context, id, () => ({ type: 'read' }))).game;
}

/** Stores a new game, unless a live one has its id. Returns the game that has the id now, with a due timeout recorded. */
export function establish({ store, now }: Context, game: Game): Promise<Game> {
  return inRounds(async () => {
    if (await store.commit(undefined, game)) return game;
    const head = await store.load(game.id);
    if (!head) return undefined;
    const time = now();
    if (isExpired(head.game, time)) return (await store.commit(head, game)) ? game : undefined;
    const timeout = dueTimeout(head.game, time);
    if (!timeout) return head.game;
    return (await store.commit(head, timeout.game)) ? timeout.game : undefined;
  });
}

/** One round. `undefined` means that the game has changed since `head`. */
async function attempt(
  { store, now }: Context,
  head: Head | undefined,
  commandFor: CommandFor,
): Promise<Outcome | undefined> {
  const time = now();
  if (!head || isExpired(head.game, time)) {
    throw new ProblemError('game_not_found', 'No game has this id. Check the id; the game may also have expired.');
  }
  const { game } = head;
  const timeout = dueTimeout(game, time);
  if (timeout) {
    await store.commit(head, timeout.game);
    return undefined;
  }

  const command = commandFor(game);
  const moment = { now: time, seed: seedOf(game.nonce) };
  let decision = decide(game, command, moment);
  let finding: Finding | undefined;
  while (decision.kind === 'asks') {
    finding = await store.lookUp(game, decision.question);
    decision = decide(game, command, moment, finding);
  }

  if (decision.kind === 'accepted') return (await store.commit(head, decision.game)) ? decision : undefined;
  if (finding?.about === 'cell') {
    // Pages can be newer than the head. The mark that refused this move may be the move itself, from another copy.
    const current = (await store.load(game.id))?.game;
    if (current?.nonce !== game.nonce || current.version !== game.version) return undefined;
  }
  return decision;
}

async function inRounds<Result>(round: () => Promise<Result | undefined>): Promise<Result> {
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const result = await round();
    if (result) return result;
  }
  throw new UnavailableError(`The game changed under each of ${MAX_ROUNDS} rounds.`);
}
