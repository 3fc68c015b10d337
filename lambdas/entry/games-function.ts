// Puts together the features that the games function serves.
import { chooseMove } from '../../core/bot/choose-move.ts';
import { accept, agreeDraw, cancel, getGame, listMoves, playMove, resign } from '../games/play.ts';
import { rematch } from '../games/rematch.ts';
import { createGame, joinGame } from '../games/seats.ts';
import { type Handler, type Handlers, type HttpFunction, type Serving, serve } from '../http/serve.ts';
import { type Bot, type Context, openContext, type Wiring } from '../kernel/context.ts';
import { leaguesIn } from '../kernel/secrets.ts';
import { settleNowAndThen } from '../kernel/settle.ts';
import { listLeagueGames } from '../leagues/games.ts';
import { listMembers, updateMember } from '../leagues/members.ts';
import { listHistory, listResults, voidResult } from '../leagues/results.ts';
import { getLeague, updateLeague } from '../leagues/settings.ts';
import { listStandings } from '../leagues/standings.ts';
import { findOpponent } from '../matching/find-opponent.ts';
import { eraseAnyUser, eraseUser } from '../users/erase.ts';
import { listGames, listUserGames } from '../users/list.ts';

/** Its time is several times the longest search, which is a new process's first. */
export const BOT: Bot = { think: chooseMove, longestMs: () => 2000 };

/** A request that makes a game in a league also helps to count that league's ended ones. */
const thenSettle =
  <Name extends 'createGame' | 'rematch'>(handler: Handler<Name, Context>): Handler<Name, Context> =>
  async (context, request, event) => {
    const answer = await handler(context, request, event);
    for (const league of leaguesIn(request.headers)) await settleNowAndThen(context, league);
    return answer;
  };

export const HANDLERS: Handlers<'games', Context> = {
  createGame: thenSettle<'createGame'>((context, request) =>
    (request.body.opponent === 'anyone' ? findOpponent : createGame)(context, request),
  ),
  rematch: thenSettle<'rematch'>(rematch),
  playMove,
  getGame,
  listMoves,
  joinGame,
  resign,
  accept,
  cancel,
  agreeDraw,
  listGames,
  eraseUser,
  listResults,
  listStandings,
  getLeague,
  updateLeague,
  listMembers,
  updateMember,
  listHistory,
  voidResult,
  listLeagueGames,
  listUserGames,
  eraseAnyUser,
};

export const gamesFunction = (wiring: Wiring & Serving, handlers = HANDLERS): HttpFunction =>
  serve(wiring, handlers, () => openContext({ bot: BOT, ...wiring }));
