// Whatever a player does is written down, shown as pending, and sent until it is answered: on any screen, after a
// reload, and by any tab. Each is safe to send twice. Those of one game go in the order in which they were made.

import { type Game, type GameOptions, newKey, ProblemError } from '../../client/index.ts';
import { ACTION_WORDS, explain } from '../words/actions.ts';
import type { Action, QueuedAction } from './action.ts';
import { go, readAddress, shownId } from './address.ts';
import { storedGame, storedGames } from './games.ts';
import { gameFragment } from './link.ts';
import { notify } from './notices.ts';
import { perform } from './perform.ts';
import { ifProblem, insist, isBlocked, retryNow, userIdOf } from './server.ts';
import { keep, ME, recall, recallAll, userKey } from './storage.ts';
import { absorb, learn } from './visit.ts';

/** The ids of games. */
const sending = new Set<string>();
/** The keys of queued actions, one of which may be in flight. */
const withdrawn = new Set<string>();
/** The keys of the actions that were made in this tab. */
const madeHere = new Set<string>();

/** The ids of the games that this tab has asked for, and that wait for the other player. */
export const ownWaits = new Set<string>();

export function pendingIn(id?: string): QueuedAction[] {
  const all = recallAll('intention').map(([, action]) => action);
  return all.filter((action) => action.id === (id ?? action.id)).sort((a, b) => a.order - b.order);
}

export function enqueue(action: Action): void {
  notify('');
  const takesSeat = action.kind === 'create' || action.kind === 'join';
  note({ ...action, ...(takesSeat && { userKey: userKey(), name: recall(ME, 'name')?.trim() || undefined }) });
  retryNow();
  sendAll();
}

function note(action: Action, key = newKey()): void {
  madeHere.add(key);
  keep(key, 'intention', { ...action, key, order: (pendingIn().at(-1)?.order ?? 0) + 1 });
}

const drop = ({ key }: QueuedAction): void => keep(key, 'intention', undefined);

const isSearching = (action: Action): boolean => action.kind === 'create' && action.options.opponent === 'anyone';

/** If it has reached the server all the same, a search is called off, and any other game turns up in the player's list. */
function withdraw(action: QueuedAction): void {
  withdrawn.add(action.key);
  drop(action);
  if (isSearching(action)) note({ kind: 'withdraw', id: action.id, known: storedGames.value.map(({ id }) => id) });
}

/** A second press changes nothing, and another choice takes the first one's place. */
export function startGame(options: GameOptions, leagueKey?: string): void {
  const earlier = pendingIn(ME).find((action) => action.kind === 'create');
  if (earlier?.leagueKey === leagueKey && JSON.stringify(earlier?.options) === JSON.stringify(options)) return;
  if (earlier) withdraw(earlier);
  enqueue({ kind: 'create', id: ME, options, leagueKey });
}

/** A tab that is going can't call off a search whose answer it hasn't had. It leaves that to another tab, or the next page. */
export function leaveSearches(): void {
  for (const action of pendingIn()) {
    if (action.kind === 'create' && isSearching(action) && madeHere.has(action.key))
      keep(action.key, 'intention', { ...action, isLeft: true });
  }
}

export function takeUpSearches(isReload: boolean): void {
  for (const action of pendingIn()) {
    if (action.kind !== 'create' || !action.isLeft) continue;
    if (isReload) note({ ...action, isLeft: false }, action.key);
    else withdraw(action);
    sendAll();
  }
}

export function queueActionsOfFirstRelease(): void {
  for (const [id, { invite, key }] of recallAll('joining')) {
    note({ kind: 'join', id, invite }, key);
    keep(id, 'joining', undefined);
  }
  for (const [id, move] of recallAll('move')) {
    note({ kind: 'move', id, move });
    keep(id, 'move', undefined);
  }
}

export function sendAll(): void {
  for (const { id } of pendingIn()) sendInTurn(id);
}

async function sendInTurn(id: string): Promise<void> {
  if (sending.has(id)) return;
  sending.add(id);
  try {
    await insist(async () => {
      // Looked up anew for each attempt, since another tab may have settled it, or the player withdrawn it.
      for (let next = nextIn(id); next; next = nextIn(id)) await settle(next);
    });
  } finally {
    sending.delete(id);
  }
}

/** A search lets cancellations go first, or the server would answer it with the search that is being called off. */
function nextIn(id: string): QueuedAction | undefined {
  const [next] = pendingIn(id);
  return (next && isSearching(next) && pendingIn().find(({ kind }) => kind === 'cancel')) || next;
}

async function settle(action: QueuedAction): Promise<void> {
  const outcome = await perform(action).catch((error: unknown) => {
    if (!(error instanceof ProblemError) || error.transient) throw error;
    // A gateway may well keep new games for its owner's app. Anything else that it blocks is tried again.
    if (isBlocked(error) && action.kind !== 'create') throw error;
    return error;
  });
  const game = outcome instanceof ProblemError ? outcome.game : outcome;
  // An action stays pending until the screen has the game that came of it. If it can't, its watch says why.
  if (game) await absorb(game).catch(ifProblem);
  const isShutOut = outcome instanceof ProblemError && outcome.code === 'league_closed';
  const ownId = isShutOut && action.userKey ? await userIdOf(action.userKey) : undefined;
  drop(action);
  if (outcome instanceof ProblemError) refuse(action, outcome, ownId);
  else if (outcome && !withdrawn.has(action.key)) follow(action, outcome);
  else if (action.kind === 'erase') startAfresh();
  sendAll();
}

const wayTo = (id: string) => ({ label: 'Open the game', act: () => go(gameFragment(id)) });

/** Goes to a new game, unless the player has gone elsewhere in the meantime. */
function follow(action: QueuedAction, game: Game): void {
  if (action.kind === 'create' && action.resigns) note({ kind: 'resign', id: action.id, player: action.resigns });
  if (!ACTION_WORDS[action.kind].begins) return;
  const isHere = shownId() === action.id;
  if (game.awaited && (isHere || madeHere.has(action.key))) ownWaits.add(game.id);
  if (game.turn) keep(game.id, 'unseen', true);
  if (isHere && game.id !== action.id) go(gameFragment(game.id));
  else if (!isHere && game.awaited && recall(game.id, 'invite'))
    notify('Your invite is ready.', { wayOn: wayTo(game.id) });
}

function refuse(action: QueuedAction, problem: ProblemError, ownId?: string): void {
  const { id, kind } = action;
  const { game } = problem;
  const isHere = shownId() === id;
  if (problem.code === 'already_waiting' && game) {
    // The search is under way in another tab or on another device. It is shown, but stays theirs to call off.
    if (isHere && !withdrawn.has(action.key)) go(gameFragment(game.id));
    return;
  }
  // The moves after a refused one were made for a board that never came to be.
  if (kind === 'move') for (const later of pendingIn(id)) if (later.kind === 'move') drop(later);
  if (kind === 'join' && isHere && problem.status === 401) learn({ isInviteRefused: true });
  const holds = (): boolean => !game || (storedGame(game.id)?.version ?? 0) <= game.version;
  const wayIn = ownId ? ` Give its owner your id: ${ownId}` : '';
  notify(`${ACTION_WORDS[kind].refused} ${explain(problem, kind)}${wayIn}`, {
    holds,
    stays: problem.status === 403,
    wayOn: isHere || id === ME ? undefined : wayTo(id),
  });
}

/** Opens the screen anew, so that nothing which was erased stays on it. */
function startAfresh(): void {
  readAddress();
  notify('Your data has been erased.', { stays: true });
}
