// Makes deadlines fire. It decides nothing itself: it reads the game, and a read records an end that is due.
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import * as v from 'valibot';
import { openContext, type Wiring } from '../kernel/context.ts';
import { execute } from '../kernel/loop.ts';

export const Reminder = v.object({ id: v.string(), deadline: v.number() });
export type Reminder = v.InferOutput<typeof Reminder>;

/** The longest that SQS delays a message. */
export const MAX_DELAY_SECONDS = 15 * 60;

/** Scheduler is exact only to the minute, so it queues the reminder this long before, and the queue's delay does the rest. */
const SCHEDULER_LEAD_MS = 5 * 60_000;

/**
 * A deadline that has passed and still stands is in an outage. It is looked at ever more rarely, or a long pause would
 * itself cost money. Every copy of a reminder comes to the same time, at least a minute from now.
 */
function nextLookAfter(lateMs: number): number {
  let ms = 5 * 60_000;
  while (ms < lateMs + 60_000) ms *= 4;
  return ms;
}

export interface TimerWiring extends Wiring {
  /** Queues a reminder, to arrive at its deadline or after the longest delay. */
  readonly remind: (reminder: Reminder) => Promise<void>;
  /** Has a reminder queued at this time. */
  readonly schedule: (reminder: Reminder, at: number) => Promise<void>;
}

/** Records the deadline if it is due. True if it still stands, as when the reminder has come early. */
export async function attend(wiring: Wiring, { id, deadline }: Reminder): Promise<boolean> {
  const outcome = await execute(openContext(wiring), id, { type: 'read' });
  return outcome.kind !== 'refused' && outcome.head.game.deadline === deadline;
}

/**
 * A deadline of any length takes three reminders at most, but for clocks that disagree. Going round the queue instead
 * would not do: Lambda stops a function that feeds its own queue after 16 hops.
 */
export function timerFunction(wiring: TimerWiring): (event: SQSEvent) => Promise<SQSBatchResponse> {
  async function failuresOf({ messageId, body }: SQSRecord): Promise<{ itemIdentifier: string }[]> {
    try {
      const reminder = v.parse(Reminder, JSON.parse(body));
      const lateMs = wiring.now() - reminder.deadline;
      if (!(await attend(wiring, reminder))) return [];
      if (lateMs >= 0) await wiring.schedule(reminder, reminder.deadline + nextLookAfter(lateMs));
      else if (reminder.deadline - wiring.now() <= MAX_DELAY_SECONDS * 1000) await wiring.remind(reminder);
      else await wiring.schedule(reminder, reminder.deadline - SCHEDULER_LEAD_MS);
      return [];
    } catch (error) {
      wiring.report({ route: 'DEADLINE', requestId: messageId, status: 500, error });
      return [{ itemIdentifier: messageId }];
    }
  }
  return async ({ Records }) => ({ batchItemFailures: (await Promise.all(Records.map(failuresOf))).flat() });
}
