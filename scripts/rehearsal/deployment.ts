// The three stacks of one name, and a listener on their bus.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CloudFormationClient, DescribeStacksCommand, ListStackResourcesCommand } from '@aws-sdk/client-cloudformation';
import { EventBridgeClient, PutRuleCommand, PutTargetsCommand } from '@aws-sdk/client-eventbridge';
import {
  CreateQueueCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import { EVENT_SOURCE, type GameEvent } from '../../core/contract/answers.ts';
import { cdk, ROOT, run, until } from './emulator.ts';

/** Runs this release's own command. */
export const command = (...args: string[]): Promise<string> => run(ROOT, process.execPath, 'dist/bin.js', ...args);

/** Runs the CLI on the synthesised stacks of the release in the folder `release`. */
export type Cdk = (...args: string[]) => Promise<string>;

export async function synthesise(release: string, stackName: string, ...settings: string[]): Promise<Cdk> {
  const assembly = mkdtempSync(join(tmpdir(), 'assembly-'));
  const app = `node --import=tsx "${join(ROOT, 'scripts/rehearsal/app.ts')}"`;
  await cdk(
    release,
    'synth',
    '--quiet',
    '--app',
    app,
    '--output',
    assembly,
    ...[`stackName=${stackName}`, 'events=true', ...settings].flatMap((setting) => ['-c', setting]),
  );
  return (...args) => cdk(release, ...args, '--app', assembly);
}

export async function outputOf(StackName: string, key: string): Promise<string> {
  const { Stacks } = await new CloudFormationClient().send(new DescribeStacksCommand({ StackName }));
  const value = Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === key)?.OutputValue;
  if (!value) throw new Error(`${StackName} has no output ${key}.`);
  return value;
}

/** The name of the resource whose logical id matches. */
export async function resourceOf(StackName: string, id: RegExp): Promise<string> {
  const { StackResourceSummaries: all } = await new CloudFormationClient().send(
    new ListStackResourcesCommand({ StackName }),
  );
  const name = all?.find(({ LogicalResourceId = '' }) => id.test(LogicalResourceId))?.PhysicalResourceId;
  if (!name) throw new Error(`${StackName} has no resource ${id}.`);
  return name;
}

export async function addDeadLetter(eventsStack: string, letter: object): Promise<void> {
  const QueueUrl = await resourceOf(eventsStack, /^EventsDeadLetters[\dA-F]+$/);
  const command = new SendMessageCommand({ QueueUrl, MessageBody: JSON.stringify(letter) });
  await new SQSClient({ useQueueUrlAsEndpoint: false }).send(command);
}

/** Waits until the events that the bus has had are as wanted. */
export type Hear = (
  failure: string,
  areAsWanted: (events: readonly GameEvent[]) => boolean,
  patienceMs?: number,
) => Promise<void>;

export async function listenTo(eventsStack: string): Promise<Hear> {
  const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });
  const bridge = new EventBridgeClient();
  const EventBusName = await resourceOf(eventsStack, /^EventsBus/);
  const Rule = `${eventsStack}Listener`;
  const statement = {
    Effect: 'Allow',
    Principal: { Service: 'events.amazonaws.com' },
    Action: 'sqs:SendMessage',
    Resource: '*',
  };
  const Attributes = { Policy: JSON.stringify({ Version: '2012-10-17', Statement: [statement] }) };
  const { QueueUrl } = await sqs.send(new CreateQueueCommand({ QueueName: Rule, Attributes }));
  const queue = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
  await bridge.send(
    new PutRuleCommand({ EventBusName, Name: Rule, EventPattern: JSON.stringify({ source: [EVENT_SOURCE] }) }),
  );
  await bridge.send(
    new PutTargetsCommand({ EventBusName, Rule, Targets: [{ Id: 'queue', Arn: queue.Attributes?.QueueArn }] }),
  );

  const events: GameEvent[] = [];
  async function take(): Promise<void> {
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }));
    for (const { Body = '', ReceiptHandle } of Messages) {
      events.push(JSON.parse(Body).detail);
      await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
    if (Messages.length > 0) await take();
  }
  return (failure, areAsWanted, patienceMs) => until(failure, () => take().then(() => areAsWanted(events)), patienceMs);
}
