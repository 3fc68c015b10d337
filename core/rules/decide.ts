// What a command does to a game. Everything here is pure: the time and the marks that matter are handed in.

import { other, type Player, playerOf, reasonAgainst, sameCell, type Winner } from './board.ts';
import { stopClock } from './clock.ts';
import {
  accepted,
  type Command,
  type Decision,
  type DrawCommand,
  draftOf,
  type MoveCommand,
  REPLAYED,
  type Refusal,
  refused,
  type SeatCommand,
  withoutMoves,
} from './commands.ts';
import { botOf, type Ending, type GameState, isErased, isExpired, seatOf, turnOf } from './game.ts';
import { type Found, type Need, NOTHING_FOUND } from './lookup.ts';
import { createAgain, erase, join, seek, start } from './seating.ts';
import { begin, mark, startTurn } from './turns.ts';

/** The end that the deadline has decided but nobody has recorded yet, if there is one. It precedes every command. */
export function overdue(game: GameState | undefined, now: number): Decision | undefined {
  if (!game || isExpired(game, now) || game.deadline === null || now < game.deadline) return undefined;
  const loser = turnOf(game);
  return loser ? end(game, other(loser), 'timeout', now) : end(game, 0, 'cancelled', now);
}

/**
 * Which marks or moves must be read for `decide`. None if the command will be refused anyway, so that a wrong token
 * costs no further read.
 */
export function needOf(game: GameState, command: Command, now: number): Need {
  if (isExpired(game, now)) return {};
  if (command.type === 'create') return { moves: { after: 0, last: game.options.opening } };
  if (command.type === 'agree_draw' && botOf(game)) return { moves: { after: 0, last: game.moveCount } };
  if (command.type !== 'move') return {};
  const seat = seatOf(game, command.token);
  if (!seat || refusalOfMove(game, seat, command, NOTHING_FOUND)) return {};
  const { number, cell } = command;
  return number <= game.moveCount ? { moves: { after: number - 1, last: number } } : { cell };
}

export function decide(game: GameState | undefined, command: Command, found: Found, now: number): Decision {
  // An expired game may still be stored, names and all.
  if (command.type === 'erase') return game ? erase(game, command.user) : refused('game_not_found');
  if (!game || isExpired(game, now)) {
    // A pool's game is never made twice: some seekers may have passed it by for good.
    const draft = game && command.type === 'seek' ? undefined : draftOf(command);
    // Nor does a request make its own game again, if that has expired while the request was held up.
    return draft && draft.origin.nonce !== game?.nonce ? accepted(begin(draft)) : refused('game_not_found');
  }
  switch (command.type) {
    case 'read':
      return REPLAYED;
    case 'create':
      return createAgain(game, found.moves, command.draft, command.newcomer);
    case 'join':
      return join(game, command.invite, command.newcomer, now);
    case 'seek':
      return seek(game, command.newcomer, now);
    case 'withdraw':
      return withdraw(game, command.user, now);
    case 'name_rematch':
      if (game.rematch || game.nonce !== command.nonce) return REPLAYED;
      return accepted(withoutMoves({ ...game, rematch: command.id }));
    default: {
      const seat = seatOf(game, command.token);
      return seat ? decideForSeat(game, seat, command, found, now) : refused('wrong_token');
    }
  }
}

function decideForSeat(game: GameState, seat: Player, command: SeatCommand, found: Found, now: number): Decision {
  switch (command.type) {
    case 'move': {
      const refusal = refusalOfMove(game, seat, command, found);
      if (refusal) return refused(refusal);
      if (command.number <= game.moveCount) return REPLAYED;
      const charged = stopClock(game, now, game.options.clock?.increment);
      return accepted(startTurn(mark(withoutMoves(charged), command.cell, found.around), now));
    }
    case 'resign':
      if (game.awaited) return refused('not_started');
      if (!game.endedBy) return end(game, other(seat), 'resignation', now);
      return game.endedBy === 'resignation' && game.winner !== seat ? REPLAYED : refused('game_over');
    case 'cancel':
      if (game.awaited) return end(game, 0, 'cancelled', now);
      return game.endedBy === 'cancelled' ? REPLAYED : refused('game_started');
    case 'agree_draw':
      return agreeDraw(game, seat, command, found, now);
    case 'ask_rematch':
      if (game.endedBy === 'cancelled' || (isErased(game) && !game.rematch)) return refused('game_over');
      return game.endedBy ? REPLAYED : refused('game_not_over');
    case 'sit_down':
      return game.awaited === seat ? start(game, now) : REPLAYED;
  }
}

/** In the order of the API's table of refusals. With nothing found, it makes just the checks that need no marks. */
function refusalOfMove(game: GameState, seat: Player, move: MoveCommand, found: Found): Refusal | undefined {
  const { number, cell, player } = move;
  if (player && player !== seat) return 'wrong_player';
  const reason = reasonAgainst(game.options.size, turnOf(game), seat, cell, found.around.isTaken);
  if (reason === 'off_board') return reason;
  if (number <= game.moveCount) {
    const isSame = playerOf(number) === seat && found.moves.every((played) => sameCell(played, cell));
    return isSame ? undefined : 'move_conflict';
  }
  if (game.awaited) return 'not_started';
  return !game.endedBy && number > game.moveCount + 1 ? 'out_of_sequence' : reason;
}

/** Offering and accepting are one command that names its position, so neither a copy nor a late one can end a game. */
function agreeDraw(game: GameState, seat: Player, command: DrawCommand, found: Found, now: number): Decision {
  const { moveCount, botAgrees } = command;
  if (moveCount < game.moveCount) return refused('stale_offer');
  if (game.awaited) return refused('not_started');
  if (game.endedBy)
    return game.endedBy === 'agreement' && moveCount === game.moveCount ? REPLAYED : refused('game_over');
  if (moveCount > game.moveCount) return refused('early_offer');
  if (game.drawOffer === seat) return REPLAYED;
  const bot = botOf(game);
  const isAgreed = bot ? botAgrees(game.options, found.moves, bot.player) : game.drawOffer !== 0;
  return isAgreed ? end(game, 0, 'agreement', now) : accepted(withoutMoves({ ...game, drawOffer: seat }));
}

function withdraw(game: GameState, user: string, now: number): Decision {
  const seat = ([1, 2] as const).find((each) => game.seats[each]?.user?.id === user);
  if (!seat || game.endedBy) return REPLAYED;
  return game.awaited ? end(game, 0, 'cancelled', now) : end(game, other(seat), 'resignation', now);
}

/** Any end but one on the board. */
function end(game: GameState, winner: Winner, endedBy: Ending, now: number): Decision {
  const isExcused = endedBy === 'timeout' && game.isExcused;
  return accepted(withoutMoves({ ...stopClock(game, now), winner, endedBy, isExcused, awaited: 0, drawOffer: 0 }));
}
