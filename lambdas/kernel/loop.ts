// The one way to a game: load its head, look at what the command needs, decide once, and commit if nothing has changed.
import { type Command, draftOf, type Refusal, refused } from '../../core/rules/commands.ts';
import { decide, needOf } from '../../core/rules/decide.ts';
import { type GameState, usersOf } from '../../core/rules/game.ts';
import { type Need, NOTHING_FOUND } from '../../core/rules/lookup.ts';
import { withEndTime } from '../../core/rules/turns.ts';
import type { Head } from '../store/head.ts';
import type { Store } from '../store/store.ts';
import { UnavailableError } from '../store/table.ts';
import { extensionFor, isBotsTurn, withBotsMove } from './bot.ts';
import type { Context } from './context.ts';
import { type Outcome, unlessRefused } from './refusals.ts';
import { isGameId } from './secrets.ts';
import { settle } from './settle.ts';
import { elapse } from './time.ts';

// A round must be repeated only if a remembered head was stale, or another request committed first. A game that needs
// this many is being flooded with requests.
const MAX_ROUNDS = 10;

const NOT_FOUND: Outcome = { kind: 'refused', refusal: 'game_not_found' };

/** A reason from outside the game to refuse a change that its rules accept. */
type Objection = (before: GameState | undefined, after: GameState) => Promise<Refusal | undefined>;

export async function execute(context: Context, id: string, command: Command, object?: Objection): Promise<Outcome> {
  const { store, now } = context;
  if (!isGameId(id)) return NOT_FOUND;
  const guess = guessHead(store, id, command);
  let head = guess ? guess.head : await store.load(id);
  let botAskedAt: number | undefined;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const time = botAskedAt ?? now();
    const { step, game } = head ? await elapse(context, head.game, command, time) : {};
    const need: Need = game && !step ? needOf(game, command, time) : {};
    const ruling = step ?? decide(game, command, head ? await store.look(head, need) : NOTHING_FOUND, time);
    const objection = object && !step && ruling.kind === 'accepted' && (await object(game, ruling.change.game));
    const decision = objection ? refused(objection) : ruling;

    if (decision.kind === 'accepted') {
      // From here on the move waits for the bot, and that is charged to nobody.
      if (command.type === 'move' && isBotsTurn(decision.change.game)) botAskedAt = time;
      const extension = game && extensionFor(context, game, decision.change, time);
      // A new game takes the place of an expired one with its id, which must have been counted by then.
      if (game && game.nonce !== decision.change.game.nonce)
        for (const league of game.leagues) await settle(context, league);
      const change = extension ?? (await withBotsMove(context, head, decision.change, time));
      const committed = await store.commit(head, withEndTime(change, (step && game?.deadline) ?? time));
      if (committed && !step && !extension) return { kind: 'accepted', head: committed };
      head = committed ?? (await store.load(id));
      continue;
    }

    // No commit has checked this answer. A guess can be out of date, and an objection or a cell's surroundings can be
    // newer than the head: the mark that refuses a move may be that very move, made by a copy. Then the head must still stand.
    const current = (guess && round === 0) || need.cell || objection ? await store.load(id) : head;
    if (isSame(current, head)) {
      if (decision.kind === 'refused') return { ...decision, head };
      return head ? { ...decision, head } : NOT_FOUND;
    }
    head = current;
  }
  throw new UnavailableError(`The game changed under each of ${MAX_ROUNDS} rounds.`);
}

/** The game as it is now, with a due timeout recorded. */
export async function readGame(context: Context, id: string): Promise<Head> {
  return unlessRefused(await execute(context, id, { type: 'read' }));
}

/**
 * Saves the load where the head is most likely known: a new game has none, and a move follows the one before it.
 * A game with users is looked for first, because a wrong guess would leave pointers to nothing in their lists.
 */
function guessHead(store: Store, id: string, command: Command): { head?: Head } | undefined {
  const draft = command.type === 'seek' ? undefined : draftOf(command);
  if (draft && usersOf(draft.origin).length === 0) return {};
  const head = store.recall(id);
  return command.type === 'move' && head?.game.moveCount === command.number - 1 ? { head } : undefined;
}

const isSame = (a: Head | undefined, b: Head | undefined): boolean =>
  a?.game.nonce === b?.game.nonce && a?.game.version === b?.game.version;
