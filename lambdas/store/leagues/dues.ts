// A due item is written just before the commit that ends a league's game, so no end can go unnoticed.
import type { GameState } from '../../../core/rules/game.ts';
import { Due } from '../formats/league.ts';
import { checked } from '../formats/packing.ts';
import { storedUntil } from '../head.ts';
import { type Item, type Table, ttlOf } from '../table.ts';
import { countDown, keyIn, markerKey, partitionOf } from './keys.ts';

export interface Dues {
  /** The earliest end first; with `after`, only those that come after it. */
  list(limit: number, after?: Due): Promise<Due[]>;
  /** For each of 1 to 100, whether its game has a marker, which says that it has been counted. */
  areCounted(dues: readonly Due[]): Promise<boolean[]>;
  remove(due: Due): Promise<void>;
}

/** One in each of the game's leagues. It does nothing unless `game` has ended. */
export async function addDues(table: Table, game: GameState): Promise<void> {
  const { leagues, id, nonce, version, endedAt } = game;
  if (endedAt === null) return;
  // Keeps games in order that end one after another within a millisecond.
  const microseconds = Math.round((performance.timeOrigin + performance.now()) * 1000);
  const sk = `due#${countDown(endedAt)}#${countDown(microseconds)}#${id}#${version}#`;
  const due = { id, nonce, version, endedAt, ttl: ttlOf(storedUntil(game)) };
  await Promise.all(leagues.map((league) => table.put({ ...keyIn(league, sk), ...due })));
}

export function duesIn(table: Table, league: string): Dues {
  return {
    async list(limit, after) {
      // Without its last character, a key is below the item that has it.
      const earliest = after?.sk.slice(0, -1) ?? 'due#~';
      const upTo = (latest: string): Promise<Item[]> =>
        table.getRange(partitionOf(league), latest, earliest, { limit });
      // A query reads item by item, so it can miss a game that ended earlier than one that it sees. That earlier item
      // exists by now, so a second query up to the same place has both.
      const seen = await upTo('due#');
      const last = seen.length > 1 && seen.at(-1);
      return (last ? await upTo(last.sk) : seen).map((item) => checked(Due, item, 'due item'));
    },
    areCounted: async (dues) => (await table.getEach(dues.map((due) => keyIn(league, markerKey(due))))).map(Boolean),
    remove: ({ sk }) => table.delete(keyIn(league, sk)),
  };
}
