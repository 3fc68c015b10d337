// From the table's stream to the bus: an event for every version of a head, and a reminder for every deadline.
import type { DynamoDBBatchResponse, DynamoDBRecord, DynamoDBStreamEvent } from 'aws-lambda';
import type { GameEvent } from '../../core/contract/answers.ts';
import type { Reporter } from '../http/report.ts';
import { eventOf } from '../kernel/view.ts';
import { fromAttributes } from '../store/dynamodb.ts';
import { decodeHead } from '../store/formats/codec.ts';
import { HEAD_SORT_KEY, type Head } from '../store/head.ts';
import type { Reminder } from './timer.ts';

/** Sends up to ten things in one call, and says of each why it was not taken, or nothing if it was. */
export type SendBatch<Thing> = (things: readonly Thing[]) => Promise<(string | undefined)[]>;

export async function sendOne<Thing>(send: SendBatch<Thing>, thing: Thing): Promise<void> {
  const [failure] = await send([thing]);
  if (failure) throw new Error(failure);
}

export interface RelayWiring {
  readonly publish: SendBatch<GameEvent>;
  readonly remind: SendBatch<Reminder>;
  readonly deadLetter: SendBatch<DynamoDBRecord>;
  readonly report: Reporter;
  readonly now: () => number;
}

/** Of `PutEvents` and of `SendMessageBatch`. Ten of the largest events are a tenth of the 256 KB that both allow. */
const BATCH_ENTRIES = 10;

/** The stream keeps a record for 24 hours, and one that still fails must be saved before then. */
const GIVE_UP_MS = 23 * 60 * 60 * 1000;

type Job<Thing> = readonly [DynamoDBRecord, Thing];

/** Lambda starts again from the first record that is reported as failed, so the ones after it are sent twice. */
export function relayFunction(wiring: RelayWiring): (event: DynamoDBStreamEvent) => Promise<DynamoDBBatchResponse> {
  const complain = ({ eventID: requestId = '' }: DynamoDBRecord, error: unknown): void =>
    wiring.report({ route: 'RELAY', requestId, status: 500, error });

  async function failuresOf<Thing>(send: SendBatch<Thing>, jobs: readonly Job<Thing>[]): Promise<DynamoDBRecord[]> {
    if (jobs.length > BATCH_ENTRIES) {
      const parts = [jobs.slice(0, BATCH_ENTRIES), jobs.slice(BATCH_ENTRIES)];
      return (await Promise.all(parts.map((part) => failuresOf(send, part)))).flat();
    }
    if (jobs.length === 0) return [];
    const reasons = await send(jobs.map(([, thing]) => thing)).catch((error: unknown) => jobs.map(() => error));
    const failed = jobs.flatMap(([record], index) => (reasons[index] ? [{ record, reason: reasons[index] }] : []));
    for (const { record, reason } of failed) complain(record, reason);
    return failed.map(({ record }) => record);
  }

  return async ({ Records }) => {
    const heads: Job<Head>[] = [];
    const unreadable: Job<DynamoDBRecord>[] = [];
    for (const record of Records) {
      // A deletion has no new image.
      const image = record.dynamodb?.NewImage;
      if (image?.sk?.S !== HEAD_SORT_KEY) continue;
      try {
        heads.push([record, decodeHead(fromAttributes(image))]);
      } catch (error) {
        complain(record, error);
        unreadable.push([record, record]);
      }
    }

    // A stream keeps each item's order, so only a game's last deadline in the batch can still stand.
    const newest = new Map(heads.map((job) => [job[1].game.id, job]));
    const reminders = [...newest.values()].flatMap(([record, { game }]): Job<Reminder>[] =>
      game.deadline === null ? [] : [[record, { id: game.id, deadline: game.deadline }]],
    );
    const failures = await Promise.all([
      failuresOf(
        wiring.publish,
        heads.map(([record, head]): Job<GameEvent> => [record, eventOf(head)]),
      ),
      failuresOf(wiring.remind, reminders),
      failuresOf(wiring.deadLetter, unreadable),
    ]);
    const failed = [...new Set(failures.flat())];
    const isOld = ({ dynamodb }: DynamoDBRecord): boolean =>
      wiring.now() - 1000 * (dynamodb?.ApproximateCreationDateTime ?? Infinity) > GIVE_UP_MS;
    const unsaved = await failuresOf(
      wiring.deadLetter,
      failed.filter(isOld).map((record) => [record, record]),
    );
    return {
      batchItemFailures: failed
        .filter((record) => !isOld(record) || unsaved.includes(record))
        .map(({ dynamodb }) => ({ itemIdentifier: dynamodb?.SequenceNumber ?? '' })),
    };
  };
}
