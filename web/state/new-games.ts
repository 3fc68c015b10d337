// The new games that can follow from one: played again, played on from a position, or with a move taken back.
import type { Game, GameOptions, Move } from '../../client/index.ts';
import { type Board, other } from '../../core/rules/board.ts';
import type { Action } from './action.ts';
import { keysOf } from './leagues.ts';
import { inviteWait, rematchWait } from './timing.ts';

/** The options of a new game that begins with these moves. Without more, one player has both sides. */
export function openingWith({ size, inARow, exact }: Board, moves: readonly Move[]): GameOptions {
  return { size, inARow, exact, moves: moves.map(({ row, col }) => [row, col] as const) };
}

/** Against the same bot and under the same clock, or else with both sides and no clock. */
export function branchOf(game: Game, moves: readonly Move[]): GameOptions {
  const { bot, turnSeconds, clock } = game;
  const opening = openingWith(game, moves);
  return bot
    ? { ...opening, turnSeconds, clock, opponent: 'bot', level: bot.level, player: other(bot.player) }
    : opening;
}

/** The API's rematch repeats a game's opening, which here is where the player took back or played on. So that starts afresh. */
export function rematchOf(game: Game): Action {
  const { id, opening, opponent, bot, turnSeconds, clock } = game;
  if (opening > 0 && (bot || opponent === 'local')) {
    return { kind: 'create', id, options: { ...branchOf(game, []), turnSeconds, clock, player: bot?.player } };
  }
  return { kind: 'rematch', id, waitSeconds: rematchWait(game), leagueKey: keysOf(game.leagues) };
}

/** After a wait that was called off: a search again for strangers, and otherwise an invite on the same terms. */
export function secondTryOf(game: Game): Action & { readonly kind: 'create' } {
  const { id, size, inARow, exact, turnSeconds, clock, opponent } = game;
  const whom = opponent === 'anyone' ? { opponent } : ({ opponent: 'invite', waitSeconds: inviteWait(game) } as const);
  const options = { size, inARow, exact, turnSeconds, clock, ...whom };
  return { kind: 'create', id, options, leagueKey: keysOf(game.leagues) };
}
