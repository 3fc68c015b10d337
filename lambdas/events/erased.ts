// An event that is sent late must not bring back the name of someone who has been erased since.
import type { GameEvent } from '../../core/contract/answers.ts';
import { isErased, usersOf } from '../../core/rules/game.ts';
import type { Store } from '../store/store.ts';

/** If the game is gone or can't be read, there is no telling who was erased, so the event names nobody. */
export async function withoutErased(store: Store, event: GameEvent): Promise<GameEvent> {
  const { id, users, label } = event.game;
  if (users.length === 0 && label === null) return event;
  const head = (await store.loadEach([id])).get(id);
  const game = head && 'game' in head && event.id.startsWith(`${id}.${head.game.nonce}.`) ? head.game : undefined;
  if (game && !isErased(game)) return event;
  const left = users.filter((user) => game && usersOf(game).includes(user.id));
  return {
    ...event,
    game: { ...event.game, users: left, label: null, erased: event.game.erased || game !== undefined },
  };
}
