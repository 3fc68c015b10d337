// The requests that each action makes. All of them are safe to repeat.
import { type Game, type KnownGame, type Move, ProblemError } from '../../client/index.ts';
import type { QueuedAction } from './action.ts';
import { isSearch, keepGame, keepSeats, storedGame } from './games.ts';
import { client, withCreateKey } from './server.ts';
import { forgetAll, keep, ME, recall, userKeys } from './storage.ts';

/** Gives the game that came of the action, if it is about one. */
export async function perform(action: QueuedAction): Promise<Game | undefined> {
  const { id, key, userKey, name } = action;
  if (action.kind === 'erase') return erase();
  if (action.kind === 'withdraw') return withdrawSearches(action.known);
  if (action.kind === 'join') return sitDown(await client.join(id, action.invite, { key, userKey, name }));
  if (action.kind === 'create') {
    if (action.ifCancelled && storedGame(id)?.endedBy !== 'cancelled') return undefined;
    return sitDown(
      await withCreateKey().create({ ...action.options, name }, { key, userKey, leagueKey: action.leagueKey }),
    );
  }

  // Of two seats, only the one that the player was asked about may resign.
  const seats = recall(id, 'seats')?.filter(({ player }) => action.kind !== 'resign' || player === action.player);
  if (!seats?.length) throw new ProblemError({ code: 'unauthorized', status: 401, detail: '' });
  const seated = client.resume({ id, seats });
  switch (action.kind) {
    case 'move':
      await seated.play(action.move.row, action.move.col, action.move);
      return pushedSince(id, action.move) ?? seated.read();
    case 'draw':
      return seated.draw(action);
    case 'rematch': {
      const next = await seated.rematch(action);
      keep(next.id, 'previous', id);
      return sitDown(next);
    }
    case 'cancel':
      if (!storedGame(id)?.endedBy) keep(id, 'calledOff', 'here');
      return seated.cancel();
    default:
      return seated[action.kind]();
  }
}

function sitDown(seated: KnownGame): Game {
  keepSeats(seated);
  return seated.game;
}

/** The game with this move in it, if the watch has brought that already. */
function pushedSince(id: string, move: Move): Game | undefined {
  const game = storedGame(id);
  return game && game.moveCount >= move.number ? game : undefined;
}

/** Sending the search again would find it too, but would start it if it had never arrived. */
async function withdrawSearches(known: readonly string[]): Promise<undefined> {
  for await (const seated of client.games({ userKey: recall(ME, 'userKey') })) {
    if (known.includes(seated.id) || seated.game.opponent !== 'anyone') continue;
    keepSeats(seated);
    keep(seated.id, 'unseen', true);
    keep(seated.id, 'calledOff', 'here');
    if (isSearch(seated.game)) keepGame(await seated.cancel());
  }
}

async function erase(): Promise<undefined> {
  for (const userKey of userKeys()) await client.erase({ userKey });
  forgetAll();
}
