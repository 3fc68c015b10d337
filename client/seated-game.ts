import type { GameView, GameWithSeats, Receipt, Seat } from '../core/contract/answers.ts';
import { isRestored } from '../core/contract/restores.ts';
import { type Cell, other, type Player, playerOf, sameCell, swapSeats } from '../core/rules/board.ts';
import { type InLeague, leagueHeader } from './headers.ts';
import { isTransient, ProblemError } from './problem.ts';
import type { AnswerTo, RequestTo, RouteKey } from './routes.ts';
import type { Abortable, Transport } from './transport.ts';
import type { WatchOptions } from './watch.ts';

/** What to keep in order to come back to a game. It is what `JSON.stringify` makes of a seated game. */
export interface SavedGame {
  readonly id: string;
  readonly seats: readonly Seat[];
  /** What the other player needs in order to join. Only the creator of an `invite` game has it. */
  readonly invite?: string;
}

/** A game in which the caller has a seat, or both. */
export interface SeatedGame extends SavedGame {
  /** The newest state that an answer, `read` or `watch` has shown. One that was resumed from its saved form has none yet. */
  readonly game: GameView | undefined;
  /**
   * Plays the caller's next move. Calls that overlap get the same number, so at most one of them counts, and a call that
   * failed can be repeated. `number` names the move yourself.
   */
  play(row: number, col: number, call?: Abortable & { readonly number?: number }): Promise<Receipt>;
  /** With both seats, the one to move resigns. */
  resign(call?: Abortable): Promise<GameView>;
  /** Offers a draw, or accepts the one on offer, in the position that was last seen, or after `moveCount` moves. */
  draw(call?: Abortable & { readonly moveCount?: number }): Promise<GameView>;
  /** Ends a game that is waiting. */
  cancel(call?: Abortable): Promise<GameView>;
  /** Starts a rematch that is waiting for the caller. */
  accept(call?: Abortable): Promise<GameView>;
  /** The next game, with the sides swapped. It stays in a league only with its key, from this call or from the client. */
  rematch(call?: Abortable & InLeague & { readonly waitSeconds?: number }): Promise<KnownGame>;
  read(call?: Abortable): Promise<GameView>;
  watch(options?: WatchOptions): AsyncGenerator<GameView, void>;
}

/** A seated game that came from the server, so that its state is known. */
export interface KnownGame extends SeatedGame {
  readonly game: GameView;
}

/** What a game needs of its client. */
export interface Reader extends InLeague {
  read(id: string, call?: Abortable): Promise<GameView>;
  watch(id: string, options?: WatchOptions): AsyncGenerator<GameView, void>;
}

export const knownGame = (reader: Reader, transport: Transport, { game, seats, invite }: GameWithSeats): KnownGame =>
  seatedGame(reader, transport, { id: game.id, seats, invite }, game);

export function seatedGame<First extends GameView | undefined>(
  reader: Reader,
  transport: Transport,
  { id, seats, invite }: SavedGame,
  first: First,
): SeatedGame & { readonly game: First | GameView } {
  const [firstSeat] = seats ?? [];
  if (typeof id !== 'string' || !firstSeat) {
    throw new TypeError("Playing takes a game's id and at least one seat. Without a seat, use read or watch.");
  }

  let newest: First | GameView = first;
  // The highest number known to be played. Answers can overtake each other, so only a restore takes it down.
  let played = first?.moveCount ?? 0;
  function seen(game: GameView): GameView {
    if (newest && game.version < newest.version) return game;
    played = newest && isRestored(newest, game) ? game.moveCount : Math.max(played, game.moveCount);
    if (!newest || game.version > newest.version) newest = game;
    return game;
  }
  // A watch can learn of a move before its receipt arrives. A second tap must not be numbered on from that.
  const inFlight: number[] = [];
  // A move whose outcome is unknown keeps its number, whatever is seen in the meantime.
  let unsettled: (Cell & { readonly number: number }) | undefined;

  const seatOf = (player: Player): Seat | undefined => seats.find((seat) => seat.player === player);
  const read = async (call?: Abortable): Promise<GameView> => seen(await reader.read(id, call));

  // Shared, because a second tap that read for itself could see the first one's move, and be numbered on from it.
  let firstRead: Promise<unknown> | undefined;
  function readFirst(signal: AbortSignal | undefined): Promise<unknown> {
    firstRead ??= read({ signal }).finally(() => {
      firstRead = undefined;
    });
    // Another call's signal ends only that call.
    return firstRead.catch((error: unknown) => {
      if (error instanceof ProblemError || signal?.aborted) throw error;
      return readFirst(signal);
    });
  }

  /** The request of one of the caller's seats. */
  const asSeat = (player: Player, signal: AbortSignal | undefined) => ({
    params: { id },
    headers: { authorization: `Bearer ${(seatOf(player) ?? firstSeat).token}` },
    signal,
  });

  /** A refusal may show the game too. */
  const send = <Key extends RouteKey>(route: Key, request: RequestTo<Key>): Promise<AnswerTo<Key>> =>
    transport.send(route, request).catch((error: unknown) => {
      if (error instanceof ProblemError && error.game) seen(error.game);
      throw error;
    });

  function numberFor(cell: Cell): number {
    if (unsettled && sameCell(unsettled, cell)) return unsettled.number;
    // If the next number is the opponent's, take the one after it. A read to check that they have moved could also see
    // the caller's own move in flight, and a second tap would then count as a new move.
    return inFlight[0] ?? played + (seatOf(playerOf(played + 1)) ? 1 : 2);
  }

  const seated = {
    id,
    seats,
    invite,
    get game() {
      return newest;
    },

    async play(row, col, { number: chosen, signal } = {}) {
      if (chosen === undefined && !newest) await readFirst(signal);
      const number = chosen ?? numberFor({ row, col });
      // A replay of an old move says nothing about the number of a new one.
      const isNew = number > played;
      if (isNew) inFlight.push(number);
      try {
        const request = { ...asSeat(playerOf(number), signal), params: { id, number }, body: { row, col } };
        const receipt = await send('PUT /v1/games/{id}/moves/{number}', request);
        played = Math.max(played, receipt.reply?.number ?? number);
        if (unsettled?.number === number) unsettled = undefined;
        return receipt;
      } catch (error) {
        if (isTransient(error) || !(error instanceof ProblemError)) unsettled = { row, col, number };
        else if (unsettled?.number === number && sameCell(unsettled, { row, col })) unsettled = undefined;
        throw chosen === undefined ? inWordsOfTurns(error) : error;
      } finally {
        if (isNew) inFlight.splice(inFlight.indexOf(number), 1);
      }
    },

    async resign({ signal } = {}) {
      const { turn, winner } = seats.length > 1 ? await read({ signal }) : { turn: firstSeat.player, winner: 0 };
      // If the game is over, this may be a repeat, which must come from the same seat.
      return seen(await send('POST /v1/games/{id}/resign', asSeat(turn || (winner === 1 ? 2 : 1), signal)));
    },

    async draw({ moveCount, signal } = {}) {
      if (moveCount === undefined && !newest) await readFirst(signal);
      const params = { id, moveCount: moveCount ?? played };
      const agree = async (player: Player): Promise<GameView> =>
        seen(await send('PUT /v1/games/{id}/draw/{moveCount}', { ...asSeat(player, signal), params }));
      const game = await agree(firstSeat.player);
      return seats.length > 1 && game.drawOffer ? agree(other(firstSeat.player)) : game;
    },

    cancel: async ({ signal } = {}) => seen(await send('POST /v1/games/{id}/cancel', asSeat(firstSeat.player, signal))),
    accept: async ({ signal } = {}) =>
      seen(await send('POST /v1/games/{id}/accept', asSeat(newest?.awaited || firstSeat.player, signal))),

    async rematch({ signal, waitSeconds, leagueKey = reader.leagueKey } = {}) {
      const body = waitSeconds === undefined ? undefined : { waitSeconds };
      const request = asSeat(1, signal);
      const headers = { ...request.headers, ...leagueHeader(leagueKey) };
      const { game } = await send('POST /v1/games/{id}/rematch', { ...request, headers, body });
      // The answer names only the token that was sent, but every token carries over.
      return knownGame(reader, transport, { game, seats: swapSeats(seats) });
    },

    read,
    async *watch(options) {
      for await (const newer of reader.watch(id, options)) yield seen(newer);
    },
  } satisfies SeatedGame;
  return Object.defineProperty(seated, 'game', { enumerable: false });
}

/** A caller who named no number has no use for `out_of_sequence`. */
function inWordsOfTurns(error: unknown): unknown {
  if (!(error instanceof ProblemError && error.code === 'out_of_sequence' && error.game)) return error;
  const detail = `It is player ${error.game.turn}'s turn. Wait for that move.`;
  return new ProblemError({ code: 'not_your_turn', status: error.status, detail, game: error.game });
}
