// The bot, the pictures and large judgements have a thread each, so that none waits for another.
import { BOT } from '../../lambdas/entry/games-function.ts';
import { type Answer, problemAnswer } from '../../lambdas/http/answer.ts';
import { asRejection } from '../../lambdas/http/rejection.ts';
import type { Bot } from '../../lambdas/kernel/context.ts';
import type { PicturesWiring } from '../../lambdas/pictures/function.ts';
import type { StatelessWiring } from '../../lambdas/stateless/function.ts';
import { type HasHungUp, MAX_WAIT_MS } from '../busy.ts';
import type { LocalFunction } from '../gateway/http.ts';
import { startThread } from './thread.ts';

export interface Threads {
  botFor(hasHungUp: HasHungUp): Bot;
  consultFor(hasHungUp: HasHungUp): StatelessWiring['consult'];
  readonly draw: PicturesWiring['draw'];
  readonly judge: LocalFunction;
  close(): Promise<unknown>;
}

/** A slow search, on a busy machine. */
const SEARCH_MS = 1000;

export function startThreads(): Threads {
  const bot = startThread();
  const pictures = startThread();
  const judge = startThread();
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
    judge: (about, hasHungUp) =>
      judge
        .ask<Answer>({ for: 'judgement', about }, hasHungUp)
        .catch((error) => problemAnswer(asRejection(error).problem)),
    close: () => Promise.all([bot, pictures, judge].map((thread) => thread.close())),
  };
}
