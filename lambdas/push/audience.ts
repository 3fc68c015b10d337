import type { PushMessage } from '../../core/contract/answers.ts';
import { MAX_GAMES_OF_SOCKET, MAX_WATCHERS_OF_GAME } from '../../core/contract/limits.ts';
import { Rejection } from '../../core/contract/problems.ts';
import type { Reporter } from '../http/report.ts';
import { viewOf } from '../kernel/view.ts';
import type { Head } from '../store/head.ts';
import type { Watchers } from '../store/watchers.ts';
import type { Post } from './post.ts';

export interface Audience {
  readonly watchers: Watchers;
  readonly post: Post;
  readonly report: Reporter;
  /** Of one game. */
  readonly maxWatchers?: number;
}

export async function admit(audience: Audience, socket: string, id: string): Promise<void> {
  const { watchers, maxWatchers = MAX_WATCHERS_OF_GAME } = audience;
  if (!(await watchers.gamesOfSocket.add(socket, id, MAX_GAMES_OF_SOCKET))) {
    throw new Rejection(
      'too_many_watchers',
      `A socket can watch ${MAX_GAMES_OF_SOCKET} games. Unwatch one, or poll this one.`,
    );
  }
  if (!(await watchers.socketsOfGame.add(id, socket, maxWatchers))) {
    await watchers.gamesOfSocket.remove(socket, id);
    throw new Rejection('too_many_watchers', `This game has ${maxWatchers} watchers. Poll it instead.`);
  }
}

export async function dismiss({ watchers }: Audience, socket: string, id: string): Promise<void> {
  await watchers.socketsOfGame.remove(id, socket);
  await watchers.gamesOfSocket.remove(socket, id);
}

export async function dismissEverywhere(audience: Audience, socket: string): Promise<void> {
  const ids = await audience.watchers.gamesOfSocket.list(socket);
  await Promise.all(ids.map((id) => dismiss(audience, socket, id)));
}

/** API Gateway doesn't promise a `$disconnect`, so a socket that turns out to be gone loses its place here. */
export async function tell(audience: Audience, socket: string, message: PushMessage): Promise<void> {
  const delivered = await audience.post(socket, JSON.stringify(message));
  if (!delivered && message.type === 'game') await dismiss(audience, socket, message.game.id);
}

/**
 * Sends a committed game to its watchers. It tries every one of them, and then fails if any was missed, so that the
 * stream delivers the change again. The others get it twice then, and know the copy by its `version`.
 */
export async function fanOut(audience: Audience, head: Head): Promise<void> {
  const sockets = await audience.watchers.socketsOfGame.list(head.game.id);
  const message = { type: 'game', game: viewOf(head) } as const;
  const outcomes = await Promise.allSettled(sockets.map((socket) => tell(audience, socket, message)));
  const missed = outcomes.filter((outcome) => outcome.status === 'rejected');
  if (missed[0])
    throw new Error(`${missed.length} of ${sockets.length} watchers were missed.`, { cause: missed[0].reason });
}
