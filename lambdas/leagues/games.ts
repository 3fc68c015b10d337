// A league's games under way, from their pointers.
import type { GameView, LeagueGameList } from '../../core/contract/answers.ts';
import { isExpired } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { barAgainst } from '../kernel/admission.ts';
import type { Context } from '../kernel/context.ts';
import { type Followed, follow } from '../kernel/follow.ts';
import { settle } from '../kernel/settle.ts';
import { viewOf } from '../kernel/view.ts';
import { isOn } from '../store/leagues/people.ts';
import { ORPHAN_MS } from '../store/pointers.ts';
import { unlessUnavailable } from '../store/table.ts';
import { forbidden, mayRun, visitorOf } from './access.ts';

export async function listLeagueGames(context: Context, request: Request<'listLeagueGames'>): Promise<Answer> {
  const { params, query } = request;
  const { store, now } = context;
  const visitor = visitorOf(request);
  // That removes the pointers of the games that have ended.
  const league = await settle(context, params.id);
  if (!mayRun(context, league, visitor)) {
    if (!visitor.hasKey) throw forbidden('This needs the league\'s "League-Key", or the "User-Key" of its owner.');
    if (isOn(league.settings?.closings) && (await barAgainst(context, [params.id], [visitor.user]))) {
      throw forbidden('The league is closed, so this also needs the "User-Key" of someone who may play in it.');
    }
  }

  /** A pointer comes before the commit that begins its game, and a late copy of it may come after the end. */
  async function ifUnderWay({ pointer, head }: Followed): Promise<GameView[]> {
    const live = head && !isExpired(head.game, now()) ? head : undefined;
    const isSpent = live ? live.game.endedBy : now() > pointer.createdAt + ORPHAN_MS;
    if (isSpent) await store.underWay.remove(params.id, pointer).catch(unlessUnavailable);
    return live && !isSpent && !live.game.awaited ? [viewOf(live)] : [];
  }

  const found = await store.underWay.list(params.id, 'open', query.limit + 1, query.after);
  const pointers = found.slice(0, query.limit);
  const games = (await Promise.all((await follow(context, pointers)).map(ifUnderWay))).flat();
  const list: LeagueGameList = { games, next: (found.length > query.limit && pointers.at(-1)?.place) || null };
  return json(200, list);
}
