// Seats a caller with whoever waits, with no lock and no queue.
//
// A pool's games are numbered, and the pool is raised past a game only once that game can seat nobody more. So at most
// one of them waits. A caller's ticket is pinned to one game, and is moved on only once that game has closed without it.
// So however many copies of the request there are, and wherever one dies, a ticket gets at most one seat.

import { setTimeout as sleep } from 'node:timers/promises';
import { invalid } from '../../core/contract/parse.ts';
import type { Draft, Newcomer } from '../../core/rules/commands.ts';
import { isExpired, type Origin, seatOf } from '../../core/rules/game.ts';
import { canonicalJson } from '../../core/rules/options.ts';
import { isWaitingAlready } from '../../core/rules/seating.ts';
import type { Answer } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { barAgainst, takeSeat } from '../kernel/admission.ts';
import { type Context, logUnreadable } from '../kernel/context.ts';
import { execute } from '../kernel/loop.ts';
import { newCreation, optionsIn, seatedAnswer } from '../kernel/new-game.ts';
import { keyReused, type Outcome, rejectionOf, unlessRefused } from '../kernel/refusals.ts';
import {
  asNewcomer,
  callerOf,
  gameIdFor,
  hashOf,
  leaguesIn,
  matchIdFor,
  newNonce,
  seatFor,
  userIdFor,
} from '../kernel/secrets.ts';
import { type Place, type Pool, samePlace, type Ticket } from '../store/lobby.ts';
import { ifUnreadable, ttlOf, UnavailableError } from '../store/table.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * A pool that nobody uses is deleted. One in use is renewed early, so that it always outlasts the longest wait of a
 * game.
 */
const POOL_KEPT_MS = 30 * DAY_MS;
const POOL_RENEWAL_MS = 8 * DAY_MS;

/** A pool makes its matches one after another, so in a burst most rounds are lost. A random pause spreads the callers out. */
const MAX_ROUNDS = 20;
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 400;

/**
 * The name of the pool in which a search waits. This hash and the search's are stored, so they must not change between
 * releases. Add a new option to them only when a caller uses it. Otherwise old and new searches would never meet.
 */
export function poolOf({ body, headers }: Request<'createGame'>): string {
  const options = canonicalJson({ ...optionsIn(body), waitSeconds: null });
  return hashOf(JSON.stringify([options, body.pool ?? null, ...leaguesIn(headers).sort()]));
}

export async function findOpponent(context: Context, request: Request<'createGame'>): Promise<Answer> {
  const { store, now, pause = sleep } = context;
  const { 'idempotency-key': key = '', 'user-key': userKey } = request.headers;
  const options = optionsIn(request.body);
  const caller = callerOf(key, userKey, request.body.name);
  if (!key)
    throw invalid('"opponent": "anyone" needs an "Idempotency-Key", so that a lost answer can\'t seat you twice.');
  const leagues = leaguesIn(request.headers);
  const user = userKey && userIdFor(userKey);
  const name = poolOf(request);
  const search = hashOf(JSON.stringify([name, options.waitSeconds, user]));
  const id = gameIdFor(caller.key);
  const newcomer = asNewcomer(caller);
  let closed: Place | undefined;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    // In this order, so that the pool is never behind the ticket.
    const ticket = await store.lobby.ticket(id);
    if (ticket && ticket.search !== search) throw keyReused();
    if (!ticket) {
      const made = await store.load(id);
      if (made && !isExpired(made.game, now())) throw keyReused();
      // Before a ticket is pinned, so that the refusal has changed nothing.
      const bar = await barAgainst(context, leagues, [user]);
      if (bar) throw rejectionOf(bar, undefined);
    }
    const pool = await openPool(context, name);
    if (!pool) continue;

    const place = ticket && !samePlace(closed, ticket) ? ticket : pool;
    if (!samePlace(ticket, place) && !(await mayPin(context, name, pool, ticket ? undefined : newcomer))) continue;
    const draft = draftAt(context, place, { options, leagues }, newcomer);
    if (!(await pin(context, id, ticket, { nonce: place.nonce, number: place.number, search }, draft))) continue;

    const isOpen = samePlace(pool, place);
    const outcome = await takeSeat(context, draft.origin.id, {
      type: 'seek',
      newcomer,
      draft: isOpen ? draft : undefined,
    });
    if (isOpen && (isClosed(outcome) || outcome.head?.game.awaited === 0)) {
      await store.lobby.setPool(name, pool, { ...pool, number: pool.number + 1 });
    }
    if (!isClosed(outcome)) {
      const head = unlessRefused(outcome);
      const seat = seatFor(caller, head.game, seatOf(head.game, newcomer(head.game, 1).token) ?? 2);
      return seatedAnswer(outcome.kind === 'accepted', head, { seats: [seat] });
    }
    closed = place;
    await pause(Math.random() * Math.min(FIRST_PAUSE_MS * 2 ** round, LONGEST_PAUSE_MS));
  }
  throw new UnavailableError(`Other callers took the seat in each of ${MAX_ROUNDS} rounds.`);
}

const isClosed = (outcome: Outcome): boolean =>
  outcome.kind === 'refused' && (outcome.refusal === 'game_full' || outcome.refusal === 'game_not_found');

/** Makes or renews the pool if need be. Resolves to nothing if another caller wrote it first. */
async function openPool({ store, now }: Context, name: string): Promise<Pool | undefined> {
  const found = await store.lobby.pool(name);
  if (found && found.ttl * 1000 > now() + POOL_RENEWAL_MS) return found;
  const pool = { ...(found ?? { nonce: newNonce(), number: 0 }), ttl: Math.ceil((now() + POOL_KEPT_MS) / 1000) };
  return (await store.lobby.setPool(name, found, pool)) ? pool : undefined;
}

/**
 * Looks at the pool's game before a ticket is pinned to it. A ticket could never leave a game that can't be read, so the
 * pool is raised past that. A `newcomer` whose user waits there is refused, and the refusal has changed nothing.
 */
async function mayPin(context: Context, name: string, pool: Pool, newcomer?: Newcomer): Promise<boolean> {
  const id = matchIdFor(pool);
  const outcome = await execute(context, id, { type: 'read' }).catch(ifUnreadable);
  if (outcome instanceof Error) {
    logUnreadable(context, id, outcome);
    await context.store.lobby.setPool(name, pool, { ...pool, number: pool.number + 1 });
    return false;
  }
  if (newcomer && outcome.kind !== 'refused' && isWaitingAlready(outcome.head.game, newcomer)) {
    throw rejectionOf('already_waiting', outcome.head);
  }
  return true;
}

/** A ticket must outlive its game, or a repeat of its request would start a new search. False if a copy wrote it first. */
async function pin(
  { store }: Context,
  id: string,
  ticket: Ticket | undefined,
  next: Omit<Ticket, 'ttl'>,
  { origin }: Draft,
): Promise<boolean> {
  const { expiresAt } = origin;
  const lasts = ticket?.ttl === null || (expiresAt !== null && (ticket?.ttl ?? 0) * 1000 >= expiresAt);
  if (lasts && samePlace(ticket, next)) return true;
  return store.lobby.setTicket(id, ticket, { ...next, ttl: ttlOf(expiresAt && expiresAt + DAY_MS) });
}

function draftAt(
  context: Context,
  place: Place,
  given: Pick<Origin, 'options' | 'leagues'>,
  newcomer: Newcomer,
): Draft {
  const creation = newCreation(context);
  const seats = { 1: newcomer(creation, 1), 2: null };
  return { origin: { ...creation, ...given, id: matchIdFor(place), seats, invite: null, awaited: 2 }, opening: [] };
}
