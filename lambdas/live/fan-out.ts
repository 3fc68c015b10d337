import { viewOf } from '../contract/view.ts';
import type { Game } from '../rules/game.ts';
import { type Audience, tell } from './audience.ts';

/** Sends a committed game to its watchers. It fails only if they can't be listed: one who can't be reached is logged. */
export async function fanOut(audience: Audience, game: Game, requestId: string): Promise<void> {
  const sockets = await audience.watchers.socketsOfGame.list(game.id);
  const message = { type: 'game', game: viewOf(game) } as const;
  const unreachable = (error: unknown): void =>
    audience.report({ route: 'PUSH', requestId, gameId: game.id, status: 502, error });
  await Promise.all(sockets.map((socket) => tell(audience, socket, message).catch(unreachable)));
}
