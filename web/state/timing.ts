import type { Game } from '../../client/index.ts';

/** The seconds that a first move may take, if there is a limit. */
export function allowance({ turnSeconds, clock }: Pick<Game, 'turnSeconds' | 'clock'>): number | undefined {
  return turnSeconds || clock ? Math.min(turnSeconds ?? Infinity, clock?.seconds ?? Infinity) : undefined;
}

const SHORTEST_INVITE_SECONDS = 600;

/** How long an invite may wait. A friend who came later would start a clock that the host is no longer watching. */
export function inviteWait(game: Pick<Game, 'turnSeconds' | 'clock'>): number | undefined {
  const allowed = allowance(game);
  return allowed && Math.max(allowed, SHORTEST_INVITE_SECONDS);
}

const SHORTEST_REMATCH_SECONDS = 30;

/** How long a rematch may wait. Under a clock it must lapse, or it could begin, and be lost, after its asker has left. */
export function rematchWait(game: Game): number | undefined {
  const allowed = (game.opponent === 'invite' || game.opponent === 'anyone') && allowance(game);
  return allowed ? Math.max(Math.floor(allowed / 2), SHORTEST_REMATCH_SECONDS) : undefined;
}
