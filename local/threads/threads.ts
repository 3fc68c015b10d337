// The bot and the pictures have a thread each, so that neither waits for the other.
import { BOT } from '../../lambdas/entry/games-function.ts';
import type { Bot } from '../../lambdas/kernel/context.ts';
import type { PicturesWiring } from '../../lambdas/pictures/function.ts';
import type { StatelessWiring } from '../../lambdas/stateless/function.ts';
import type { HasHungUp } from '../gateway/http.ts';
import { MAX_WAIT_MS, startThread } from './thread.ts';

export interface Threads {
  botFor(hasHungUp: HasHungUp): Bot;
  consultFor(hasHungUp: HasHungUp): StatelessWiring['consult'];
  readonly draw: PicturesWiring['draw'];
  close(): Promise<unknown>;
}

/** A slow search, on a busy machine. */
const SEARCH_MS = 1000;

export function startThreads(): Threads {
  const bot = startThread();
  const pictures = startThread();
  return {
    botFor: (hasHungUp) => ({
      think: (...about) => bot.ask({ for: 'move', about }, hasHungUp),
      longestMs: () => BOT.longestMs() + Math.min(bot.aheadOfMove() * SEARCH_MS, MAX_WAIT_MS),
    }),
    consultFor:
      (hasHungUp) =>
      (...about) =>
        bot.ask({ for: 'hint', about }, hasHungUp),
    draw({ markAt, ...about }) {
      const { top, left, side } = about.frame;
      const steps = Array.from({ length: side }, (_, step) => step);
      const marks = steps.map((down) => steps.map((across) => markAt({ row: top + down, col: left + across })));
      return pictures.ask({ for: 'picture', about, marks });
    },
    close: () => Promise.all([bot.close(), pictures.close()]),
  };
}
