import * as v from 'valibot';
import type { GameView, Problem } from './answers.ts';

/** What a watcher sends on the WebSocket. */
export const WatchMessage = v.strictObject({
  action: v.picklist(['watch', 'unwatch'], '"watch" or "unwatch"'),
  game: v.string("a game's id"),
});
export type WatchMessage = v.InferOutput<typeof WatchMessage>;

/** What a watcher is sent. */
export type PushMessage =
  { readonly type: 'game'; readonly game: GameView } | { readonly type: 'problem'; readonly problem: Problem };
