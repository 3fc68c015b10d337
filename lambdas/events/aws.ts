// The calls to EventBridge, SQS and Scheduler.
import { createHash } from 'node:crypto';
import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { ConflictException, CreateScheduleCommand, SchedulerClient } from '@aws-sdk/client-scheduler';
import { SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { EVENT_SOURCE, type GameEvent } from '../../core/contract/answers.ts';
import { CLIENT_LIMITS, REQUEST_TIME_LIMIT_MS } from '../store/dynamodb.ts';
import type { SendBatch } from './relay.ts';
import { MAX_DELAY_SECONDS, type Reminder, type TimerWiring } from './timer.ts';

const inTime = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(REQUEST_TIME_LIMIT_MS) });

/** `tableArn` is each event's resource, by which a rule on a shared bus tells deployments apart. */
export function toBus(EventBusName: string, tableArn: string): SendBatch<GameEvent> {
  const client = new EventBridgeClient(CLIENT_LIMITS);
  return async (events) => {
    const common = { EventBusName, Source: EVENT_SOURCE, Resources: [tableArn] };
    const Entries = events.map((event) => ({ ...common, DetailType: event.type, Detail: JSON.stringify(event) }));
    // The call succeeds even if every entry fails.
    const { Entries: results = [] } = await client.send(new PutEventsCommand({ Entries }), inTime());
    return events.map((_, index) => (results[index]?.EventId ? undefined : `PutEvents: ${results[index]?.ErrorCode}`));
  };
}

export function toQueue<Thing>(QueueUrl: string, delayOf: (thing: Thing) => number = () => 0): SendBatch<Thing> {
  // A queue's URL is only its name here, so that the SDK's usual settings choose the endpoint.
  const client = new SQSClient({ ...CLIENT_LIMITS, useQueueUrlAsEndpoint: false });
  return async (things) => {
    const Entries = things.map((thing, index) => ({
      Id: String(index),
      MessageBody: JSON.stringify(thing),
      DelaySeconds: delayOf(thing),
    }));
    const { Failed = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }), inTime());
    return Entries.map(({ Id }) => Failed.find((entry) => entry.Id === Id)).map(
      (entry) => entry && `SQS: ${entry.Code}`,
    );
  };
}

/** Rounded up, because a reminder that comes early costs another. */
export const secondsUntil = ({ deadline }: Reminder, now = Date.now()): number =>
  Math.min(Math.max(Math.ceil((deadline - now) / 1000), 0), MAX_DELAY_SECONDS);

export function toScheduler(GroupName: string, queueArn: string, RoleArn: string): TimerWiring['schedule'] {
  const client = new SchedulerClient(CLIENT_LIMITS);
  return async (reminder, at) => {
    const Input = JSON.stringify(reminder);
    const command = new CreateScheduleCommand({
      GroupName,
      // The same for every copy of the reminder. A name can be listed, so it is not the game's id.
      Name: createHash('sha256').update(`${Input} ${at}`).digest('hex'),
      ScheduleExpression: `at(${new Date(at).toISOString().slice(0, 19)})`,
      FlexibleTimeWindow: { Mode: 'OFF' },
      ActionAfterCompletion: 'DELETE',
      Target: { Arn: queueArn, RoleArn, Input },
    });
    await client.send(command, inTime()).catch((error: unknown) => {
      if (!(error instanceof ConflictException)) throw error;
    });
  };
}
