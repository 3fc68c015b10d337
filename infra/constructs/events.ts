import { Duration, Names, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { EventBus, type IEventBus } from 'aws-cdk-lib/aws-events';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { EventSourceMapping, type Function as LambdaFunction, StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { DynamoEventSource, SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { ScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { type IQueue, Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { addAlarm, addThrottleAlarm } from './alarms.ts';
import type { TicTacToeApi } from './api.ts';
import { requireBus } from './bus.ts';
import { addFailedBatches, addRedelivery, failuresGoTo, KEEP_DEAD_LETTERS } from './dead-letters.ts';
import { addFunction, allow, permit } from './function.ts';
import { CHANGED_HEADS } from './push.ts';
import { requireStream } from './table.ts';
import { addWebhook, type WebhookProps } from './webhook.ts';

export interface TicTacToeEventsProps {
  /** The API whose games give the events. It may be in another stack of the same region. */
  readonly api: TicTacToeApi<ITable>;
  /**
   * Where the events go. It must be in the stack's account and region.
   * @default a new bus
   */
  readonly bus?: IEventBus;
  /** Also posts each event to a URL. */
  readonly webhook?: WebhookProps;
  /**
   * Is told when an alarm starts and when it ends.
   * @default the topic that the API has made for its `alarmEmail`
   */
  readonly alarmTopic?: ITopic;
}

const PRIVATE = { enforceSSL: true, encryption: QueueEncryption.SQS_MANAGED };

/** With up to a minute between them, so that a batch is saved before the stream trims it. */
const RETRIES = 1000;

/** Longer than the stream keeps a record. Any less, and the oldest of a first day's backlog would be saved as failed. */
const ANY_AGE = Duration.days(7);

/** Puts every version of every game on an EventBridge bus, and makes deadlines fire with no request from anyone. */
export class TicTacToeEvents extends Construct {
  readonly bus: IEventBus;
  /** Whatever could not be delivered, kept for 14 days. */
  readonly deadLetters: IQueue;
  /** The webhook's bearer token, if there is a webhook. */
  readonly webhookSecret?: ISecret;

  constructor(scope: Construct, id: string, props: TicTacToeEventsProps) {
    super(scope, id);
    const { api, bus, webhook, alarmTopic = api.emailTopicIn(this) } = props;
    requireStream(api.table, 'Sending events');
    const SERVICE_NAME = Names.uniqueResourceName(this, { maxLength: 128 });
    this.bus = bus ?? new EventBus(this, 'Bus');
    this.deadLetters = new Queue(this, 'DeadLetters', { ...PRIVATE, retentionPeriod: KEEP_DEAD_LETTERS });
    const deadlines = new Queue(this, 'Deadlines', {
      ...PRIVATE,
      retentionPeriod: Duration.days(4),
      // Six times a function's time limit, as Lambda asks.
      visibilityTimeout: Duration.minutes(2),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: 10 },
    });

    const failedBatches = addFailedBatches(this, this.deadLetters);

    const environment = {
      SERVICE_NAME,
      BUS_ARN: this.bus.eventBusArn,
      TABLE_ARN: api.table.tableArn,
      DEADLINES_URL: deadlines.queueUrl,
      DEAD_LETTERS_URL: this.deadLetters.queueUrl,
    };
    const relay = addFunction(this, 'relay', environment, api.functionSettings);
    const letters = { deadLetters: this.deadLetters, failedBatches };
    const withTable = { ...environment, TABLE_NAME: api.table.tableName };
    const redeliver = addRedelivery(this, letters, withTable, api.functionSettings);
    // It leaves out of an event the users who have been erased since.
    allow(redeliver, api.table, ['BatchGetItem']);
    for (const sender of [relay, redeliver]) {
      permit(sender, 'events:PutEvents', this.bus.eventBusArn);
      permit(sender, 'sqs:SendMessage', deadlines.queueArn);
    }
    permit(relay, 'sqs:SendMessage', this.deadLetters.queueArn);

    const timer = addTimer(this, api, deadlines, SERVICE_NAME);
    const hook = webhook && addWebhook(this, webhook, api.table.tableArn, alarmTopic);
    this.webhookSecret = hook?.secret;

    relay.addEventSource(
      new DynamoEventSource(api.table, {
        // LATEST can miss records while the mapping is created or updated.
        startingPosition: StartingPosition.TRIM_HORIZON,
        filters: [CHANGED_HEADS],
        batchSize: 100,
        reportBatchItemFailures: true,
        // Only an outage fails a batch, since a record that can't be read goes to the dead letters. So it is waited out.
        retryAttempts: RETRIES,
        maxRecordAge: ANY_AGE,
        onFailure: failuresGoTo(failedBatches, relay),
      }),
    );
    // The relay begins with the stream's backlog, and an event that meets no rule is gone. A queue has its policy in it.
    const receivers = [
      this.deadLetters,
      deadlines,
      failedBatches.node.scope,
      hook?.scope,
      bus && requireBus(this, bus),
    ];
    for (const mapping of relay.node.children.filter((child) => child instanceof EventSourceMapping)) {
      mapping.node.addDependency(...receivers.filter((receiver) => receiver !== undefined));
    }

    addAlarm(this, 'Undelivered', alarmTopic, {
      alarmDescription: 'An event or a deadline is in the dead letters. The alarm ends when that queue is empty.',
      metric: this.deadLetters.metricApproximateNumberOfMessagesVisible(),
      threshold: 1,
      evaluationPeriods: 1,
    });
    addThrottleAlarm(this, alarmTopic, { relay, timer });
    addAlarm(this, 'Late', alarmTopic, {
      alarmDescription:
        'For ten minutes, some events have been ten seconds late or more. Look at the relay and its log.',
      metric: relay.metric('IteratorAge', { statistic: 'Maximum' }),
      threshold: 10_000,
      evaluationPeriods: 2,
    });
  }
}

function addTimer(
  scope: Construct,
  api: TicTacToeApi<ITable>,
  deadlines: IQueue,
  SERVICE_NAME: string,
): LambdaFunction {
  const stack = Stack.of(scope);
  const group = new ScheduleGroup(scope, 'Schedules', { removalPolicy: RemovalPolicy.DESTROY });
  const conditions = { StringEquals: { 'aws:SourceAccount': stack.account, 'aws:SourceArn': group.scheduleGroupArn } };
  const role = new Role(scope, 'SchedulerRole', {
    assumedBy: new ServicePrincipal('scheduler.amazonaws.com', { conditions }),
  });
  role.addToPolicy(new PolicyStatement({ actions: ['sqs:SendMessage'], resources: [deadlines.queueArn] }));

  const timer = addFunction(
    scope,
    'timer',
    {
      SERVICE_NAME,
      TABLE_NAME: api.table.tableName,
      DEADLINES_URL: deadlines.queueUrl,
      DEADLINES_ARN: deadlines.queueArn,
      SCHEDULE_GROUP: group.scheduleGroupName,
      SCHEDULER_ROLE_ARN: role.roleArn,
    },
    api.functionSettings,
  );
  allow(timer, api.table, ['GetItem', 'Query', 'PutItem', 'DeleteItem']);
  permit(timer, 'sqs:SendMessage', deadlines.queueArn);
  permit(timer, 'iam:PassRole', role.roleArn);
  const schedules = stack.formatArn({
    service: 'scheduler',
    resource: 'schedule',
    resourceName: `${group.scheduleGroupName}/*`,
  });
  permit(timer, 'scheduler:CreateSchedule', schedules);
  Validations.of(timer.role ?? timer).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: "The wildcard stands for the name of a deadline's schedule, in a group of this construct's own.",
  });
  timer.addEventSource(new SqsEventSource(deadlines, { reportBatchItemFailures: true }));
  return timer;
}
