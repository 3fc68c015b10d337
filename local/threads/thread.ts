// On Lambda each request has a process to itself. Here all share one, so long computations wait for a thread.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { built } from '../../lambdas/bundles.ts';
import { busy, type HasHungUp, MAX_WAIT_MS } from '../busy.ts';
import type { Question } from './worker.ts';

/** Behind so many, the caller gets `503`. */
export const MAX_WAITING = 100;

/** Left to itself, a thread would keep hundreds of megabytes of garbage. */
const HEAP = { maxOldGenerationSizeMb: 128, maxYoungGenerationSizeMb: 8 };

export interface Thread {
  ask<Answer>(question: Question, hasHungUp?: HasHungUp): Promise<Answer>;
  /** How many questions a move would have to wait for. */
  aheadOfMove(): number;
  close(): Promise<unknown>;
}

interface Job {
  readonly hasHungUp?: HasHungUp;
  readonly askedAt: number;
  readonly run: () => Promise<void>;
  readonly reject: (error: unknown) => void;
}

/** The thread starts with the first question, and again after one that has crashed it. Moves go first, since clocks run. */
export function startThread(): Thread {
  const moves: Job[] = [];
  const others: Job[] = [];
  let worker: Worker | undefined;
  let working: Promise<void> | undefined;

  async function answerTo<Answer>(question: Question): Promise<Answer> {
    // The flags of the program that embeds the server may not suit a plain module.
    worker ??= new Worker(built('worker.js'), { execArgv: [], resourceLimits: HEAP });
    worker.postMessage(question);
    try {
      return (await once(worker, 'message'))[0];
    } catch (error) {
      worker = undefined;
      throw error;
    }
  }

  function dropStale(): void {
    for (const queue of [moves, others]) {
      for (const job of queue.splice(0)) {
        if (job.hasHungUp?.() || performance.now() - job.askedAt > MAX_WAIT_MS) job.reject(busy());
        else queue.push(job);
      }
    }
  }

  async function work(first: Job): Promise<void> {
    for (let job: Job | undefined = first; job; job = moves.shift() ?? others.shift()) {
      await job.run();
      dropStale();
    }
    working = undefined;
  }

  return {
    ask: <Answer>(question: Question, hasHungUp?: HasHungUp) =>
      new Promise<Answer>((resolve, reject) => {
        const run = (): Promise<void> => answerTo<Answer>(question).then(resolve, reject);
        const job = { hasHungUp, askedAt: performance.now(), run, reject };
        const queue = question.for === 'move' ? moves : others;
        if (!working) working = work(job);
        else if (queue.length < MAX_WAITING) queue.push(job);
        else reject(busy());
      }),
    aheadOfMove: () => moves.length + (working ? 1 : 0),
    async close() {
      await working;
      await worker?.terminate();
    },
  };
}
