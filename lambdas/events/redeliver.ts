// Sends the dead letters again. Each goes back to where it was bound, and is deleted once it has been taken there.
import type { DynamoDBRecord } from 'aws-lambda';
import * as v from 'valibot';
import type { GameEvent } from '../../core/contract/answers.ts';
import type { Store } from '../store/store.ts';
import { withoutErased } from './erased.ts';
import { type RelayWiring, relayFunction, type SendBatch, sendOne } from './relay.ts';
import { Reminder } from './timer.ts';

export interface Letter {
  readonly id: string;
  readonly body: string;
  /** Epoch milliseconds. */
  readonly sentAt: number;
  readonly handle: string;
}

export interface Mailbox {
  /** Some letters, which are then hidden for longer than a redelivery takes. None if no other can be seen. */
  take(): Promise<Letter[]>;
  remove(letter: Letter): Promise<unknown>;
  putBack(letter: Letter): Promise<unknown>;
}

export interface RedeliveryWiring extends Omit<RelayWiring, 'deadLetter'> {
  readonly mailbox: Mailbox;
  readonly openStore: () => Store;
  /** The text of an object in the bucket of failed batches. */
  readonly readBatch: (key: string) => Promise<string>;
}

/** What the function answers. Unless it `isDone`, there may be letters that it has not seen. */
export const Redelivery = v.object({ sent: v.number(), left: v.number(), isDone: v.boolean() });
export type Redelivery = v.InferOutput<typeof Redelivery>;

/** After this, or after so many letters that must stay, it stops and says that there may be more. */
export const REDELIVERY_MS = 3 * 60_000;
const MOST_LEFT = 2000;

// Only as much is checked as tells the kinds apart. The rest is passed on as it is, and may be a newer release's.
const StreamRecord = v.custom<DynamoDBRecord>((body) => v.is(v.object({ dynamodb: v.object({}) }), body));
const Event = v.custom<GameEvent>((body) => v.is(v.object({ type: v.string(), game: v.object({}) }), body));
const Envelope = v.object({ detail: Event });
const BatchNotice = v.object({
  source: v.literal('aws.s3'),
  detail: v.object({ object: v.object({ key: v.string() }) }),
});
const Deauthorisation = v.object({ 'detail-type': v.literal('Connection Deauthorized') });

/** What Lambda writes to a mapping's bucket. */
const FailedBatch = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ payload: v.pipe(v.string(), v.parseJson(), v.object({ Records: v.array(StreamRecord) })) }),
);

export function redeliverFunction(wiring: RedeliveryWiring): () => Promise<Redelivery> {
  const { mailbox, openStore, remind, readBatch, now, report } = wiring;
  const publish: SendBatch<GameEvent> = async (events) =>
    wiring.publish(await Promise.all(events.map((event) => withoutErased(openStore(), event))));
  // A record that still can't be read stays in its letter.
  const relay = relayFunction({
    ...wiring,
    publish,
    deadLetter: async (records) => records.map(() => 'The record is unreadable.'),
  });

  async function relayAll(Records: DynamoDBRecord[]): Promise<void> {
    const { length } = (await relay({ Records })).batchItemFailures;
    if (length > 0) throw new Error(`${length} of its ${Records.length} records were not relayed.`);
  }

  async function send(body: unknown): Promise<void> {
    if (v.is(StreamRecord, body)) return relayAll([body]);
    if (v.is(Reminder, body)) return sendOne(remind, body);
    if (v.is(Event, body)) return sendOne(publish, body);
    if (v.is(Envelope, body)) return sendOne(publish, body.detail);
    if (v.is(BatchNotice, body)) {
      return relayAll(v.parse(FailedBatch, await readBatch(body.detail.object.key)).payload.Records);
    }
    // That notice was only there to raise an alarm.
    if (!v.is(Deauthorisation, body)) throw new Error('The letter holds no event, deadline or record.');
  }

  async function wasSent(letter: Letter): Promise<boolean> {
    try {
      await send(JSON.parse(letter.body));
      await mailbox.remove(letter);
      return true;
    } catch (error) {
      report({ route: 'REDELIVER', requestId: letter.id, status: 500, error });
      return false;
    }
  }

  return async () => {
    const start = now();
    const left: Letter[] = [];
    let sent = 0;
    let isDone = false;
    try {
      while (!isDone && now() < start + REDELIVERY_MS && left.length < MOST_LEFT) {
        const letters = await mailbox.take();
        // A receiver that still refuses makes new letters, and those must not go round and round.
        const results = await Promise.all(letters.map((letter) => letter.sentAt <= start && wasSent(letter)));
        left.push(...letters.filter((_, index) => !results[index]));
        sent += results.filter(Boolean).length;
        isDone = letters.length === 0;
      }
    } finally {
      for (const letter of left) await mailbox.putBack(letter);
    }
    return { sent, left: left.length, isDone };
  };
}
