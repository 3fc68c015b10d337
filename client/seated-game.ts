import type { GameView, Receipt, Seat, SeatedGame as Seated } from '../lambdas/contract/answers.ts';
import { ProblemError } from './problem.ts';
import { type Abortable, gamePath, type Transport } from './transport.ts';
import type { WatchOptions } from './watch.ts';

/** A game in which the caller has a seat, or both. To come back later, keep `id` and `seats`. */
export interface SeatedGame {
  readonly id: string;
  readonly seats: readonly Seat[];
  /** What the other player needs in order to join. Only the creator of an `invite` game has it. */
  readonly invite?: string;
  /**
   * Plays the caller's next move. Calls that overlap get the same number, so at most one of them counts, and a call that
   * failed can be repeated. `number` names the move yourself.
   */
  play(row: number, col: number, call?: Abortable & { readonly number?: number }): Promise<Receipt>;
  /** With both seats, the one to move resigns. */
  resign(call?: Abortable): Promise<GameView>;
  /** The next game, with the sides swapped. */
  rematch(call?: Abortable): Promise<SeatedGame>;
  read(call?: Abortable): Promise<GameView>;
  watch(options?: WatchOptions): AsyncGenerator<GameView, void>;
}

interface Reader {
  read(id: string, call?: Abortable): Promise<GameView>;
  watch(id: string, options?: WatchOptions): AsyncGenerator<GameView, void>;
}

export function seatedGame(reader: Reader, transport: Transport, { game, seats, invite }: Seated): SeatedGame {
  const { id } = game;
  const [firstSeat] = seats;
  if (!firstSeat) throw new TypeError('Playing takes at least one seat. Without one, use read or watch.');

  // The highest number known to be played. Answers can overtake each other, so it never goes down.
  let played = game.moveCount;
  const learn = (number: number): void => {
    played = Math.max(played, number);
  };
  const seen = (newer: GameView): GameView => {
    learn(newer.moveCount);
    return newer;
  };
  // A watch can learn of a move before its receipt arrives. A second tap must not be numbered on from that.
  const inFlight: number[] = [];
  const seatFor = (number: number): Seat | undefined => seats.find(({ player }) => player % 2 === number % 2);
  const authorize = (number: number): Record<string, string> => ({
    authorization: `Bearer ${(seatFor(number) ?? firstSeat).token}`,
  });

  return {
    id,
    seats,
    invite,
    async play(row, col, { number: chosen, signal } = {}) {
      // The opponent's or bot's number is skipped. Looking it up could also pass the caller's own move in flight.
      const number = chosen ?? inFlight[0] ?? played + (seatFor(played + 1) ? 1 : 2);
      inFlight.push(number);
      try {
        const call = { body: { row, col }, headers: authorize(number), signal };
        const receipt = await transport.send<Receipt>('PUT', `${gamePath(id)}/moves/${number}`, call);
        learn(number);
        return receipt;
      } catch (error) {
        if (!(error instanceof ProblemError && error.game)) throw error;
        seen(error.game);
        if (error.code !== 'out_of_sequence' || chosen !== undefined) throw error;
        const detail = `It is player ${error.game.turn}'s turn. Wait for that move.`;
        throw new ProblemError({ code: 'not_your_turn', status: error.status, detail, game: error.game });
      } finally {
        inFlight.splice(inFlight.indexOf(number), 1);
      }
    },
    resign: ({ signal } = {}) =>
      transport.send('POST', `${gamePath(id)}/resign`, { headers: authorize(played + 1), signal }),
    async rematch({ signal } = {}) {
      const next = await transport.send<Seated>('POST', `${gamePath(id)}/rematch`, { headers: authorize(1), signal });
      // The answer names only the token that was sent, but every token carries over.
      const swapped = seats.map(({ player, token }): Seat => ({ player: player === 1 ? 2 : 1, token }));
      return seatedGame(reader, transport, { game: next.game, seats: swapped.reverse() });
    },
    read: async (call) => seen(await reader.read(id, call)),
    async *watch(options) {
      for await (const newer of reader.watch(id, options)) yield seen(newer);
    },
  };
}
