// Brings this browser's games and seats up to date with the server.
import { type Game, ProblemError } from '../../client/index.ts';
import { forgetGame, gameLists, keepGame, keepSeats, storedGames } from './games.ts';
import { client } from './server.ts';
import { ME, recall, recallAll } from './storage.ts';

/** How often a list on the screen is loaded again. */
export const REFRESH_MS = 20_000;

/** How many finished games that no list has are asked whether they have a rematch. */
const RECENT = 10;

/**
 * The server lists the games of this browser's key. Those with no user, or from an earlier key, are in no list, and
 * neither is one that has just ended, so they are read one by one.
 */
export async function syncGames(status: 'open' | 'ended', signal?: AbortSignal): Promise<void> {
  const userKey = recall(ME, 'userKey');
  const listed = new Set<string>();
  for await (const seated of userKey ? client.games({ status, userKey, signal }) : []) {
    keepSeats(seated);
    listed.add(seated.id);
  }
  if (status === 'ended') return;

  const read = async (id: string): Promise<void> => {
    try {
      if (!listed.has(id)) keepGame(await client.read(id, { signal }));
    } catch (error) {
      if (!(error instanceof ProblemError && error.code === 'game_not_found')) throw error;
      forgetGame(id);
    }
  };
  const stored = storedGames.value;
  for (const game of stored) keepGame(game);
  const unsure = [
    ...stored.filter(({ endedBy, expiresAt }) => !endedBy || Date.parse(expiresAt ?? '') <= client.now()),
    ...gameLists.value.missed.slice(0, RECENT),
    ...stored.filter(mayHaveUnlistedRematch).slice(0, RECENT),
  ];
  await Promise.all(unsure.map(({ id }) => read(id)));
  const unseenRematches = recallAll('previous').filter(([id]) => !recall(id, 'summary'));
  await Promise.all(unseenRematches.map(([id]) => read(id)));
}

const mayHaveUnlistedRematch = ({ opponent, winner, endedBy, rematch, users }: Game): boolean =>
  opponent === 'invite' &&
  (winner !== 0 || endedBy === 'full_board' || endedBy === 'agreement') &&
  !rematch &&
  users.length < 2;
