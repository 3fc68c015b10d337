// What this tab knows of the game that it shows.
import { computed, signal } from '@preact/signals';
import { type Connection, type Game, type Move, ProblemError } from '../../client/index.ts';
import { isRestored } from '../../core/contract/restores.ts';
import { onAbort } from '../../core/waiting.ts';
import { address } from './address.ts';
import { forgetGame, keepGame, seatsIn } from './games.ts';
import { watching } from './notices.ts';
import { client, ifProblem, insist, isBlocked, onWaking, retryNow } from './server.ts';
import { syncGames } from './sync.ts';

interface Visit {
  readonly game?: Game;
  readonly moves: readonly Move[];
  /** Its rematch. */
  readonly next?: Game;
  readonly isInviteRefused?: true;
  /** Why the game can't be shown at all. */
  readonly failure?: ProblemError;
}

const latest = signal<Visit & { readonly left?: AbortSignal }>({ moves: [] });

/** It starts afresh with each screen. */
export const visit = computed((): Visit => (latest.value.left === address.value.left ? latest.value : { moves: [] }));

export function learn(news: Partial<Visit>): void {
  latest.value = { ...visit.value, ...news, left: address.value.left };
}

const isNewer = (game: Game, known: Game | undefined): boolean => game.version > (known?.version ?? 0);

/** Takes in a game from anywhere. The one on the screen is shown once the moves that led to it are known. */
export async function absorb(game: Game): Promise<void> {
  const { link, left: signal } = address.value;
  const { game: before, moves, next } = visit.value;
  keepGame(game);
  if (game.id === before?.rematch && isNewer(game, next)) learn({ next: game });
  if (link.to !== 'game' || link.id !== game.id || !isNewer(game, before)) return;

  const known = before && isRestored(before, game) ? [] : moves;
  const all = game.lastMove?.number === known.length + 1 ? [...known, game.lastMove] : known;
  const read = (): Promise<Move[]> => client.moves(game.id, { after: all.length, signal });
  const more = all.length < game.moveCount ? await insist(read, signal) : [];
  if (!signal.aborted && isNewer(game, visit.value.game)) {
    learn({ game, moves: [...all, ...more].slice(0, game.moveCount) });
  }
}

/** Nobody is made a watcher of their own seat, which may be known only to their key, or to the game before. */
function seekSeats({ id, endedBy }: Game, signal: AbortSignal): Promise<void> {
  async function attempt(): Promise<void> {
    if (seatsIn(id).length === 0) await syncGames('open', signal);
    if (seatsIn(id).length === 0 && endedBy) await syncGames('ended', signal);
  }
  // The game waits for the first attempt only.
  return new Promise((showGame) => insist(() => attempt().finally(showGame), signal).catch(ifProblem));
}

function onConnection(connection: Connection): void {
  if (connection !== 'reconnecting') retryNow();
  watching.value = connection;
}

/** Watches the game, and then its rematch, until the screen is left. */
export function followGame(id: string, left: AbortSignal): void {
  let attempt = new AbortController();
  let seatsSought: Promise<void> | undefined;

  async function follow(signal: AbortSignal): Promise<void> {
    for await (const game of client.watch(id, { signal, onConnection })) {
      seatsSought ??= seekSeats(game, left);
      await seatsSought;
      await absorb(game);
    }
    const rematch = visit.value.game?.rematch;
    for await (const next of rematch ? client.watch(rematch, { signal, onConnection }) : []) {
      await absorb(next);
      if (!next.awaited) break;
    }
  }

  async function start(): Promise<void> {
    attempt.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    let failure = await follow(signal).catch(ifProblem);
    // Once the game has been shown, a proxy's refusal is an outage like any other.
    if (failure && visit.value.game && isBlocked(failure)) {
      failure = await insist(() => follow(signal), signal).catch(ifProblem);
    }
    if (signal.aborted) return;
    watching.value = undefined;
    // A rematch that has expired takes nothing from this game.
    if (!(failure instanceof ProblemError) || visit.value.game?.rematch) return;
    if (failure.code === 'game_not_found') forgetGame(id);
    learn({ failure });
  }

  // A socket can look open long after the network has gone or the phone has slept. A fresh watch finds out now.
  onWaking(start, left);
  start();
  onAbort(left, () => attempt.abort());
}
