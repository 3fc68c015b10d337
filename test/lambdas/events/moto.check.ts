// The events stack's functions, each in a process with its template's environment, against moto's services.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { GetItemCommand } from '@aws-sdk/client-dynamodb';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { GetScheduleCommand, ListSchedulesCommand } from '@aws-sdk/client-scheduler';
import { SendMessageCommand } from '@aws-sdk/client-sqs';
import { expect, onTestFinished, test } from 'vitest';
import { openLocalTable } from '../../../local/dynamodb/connect.ts';
import { listen } from '../../../local/listen.ts';
import { startFunction } from '../../infra/function.ts';
import { arn, deployOnMoto } from '../../infra/on-moto.ts';
import { functionIn, synth } from '../../infra/synth.ts';
import { failedBatch, streamEvent } from '../../support/aws-events.ts';
import { newProcess } from '../../support/in-process.ts';
import { NODE_TOOLS } from '../../support/tools.ts';

/** The permissions that a call needs, as `ACTION RESOURCE`. */
function neededFor({ method, url, headers }, body) {
  if (method === 'GET') return [`s3:GetObject arn:aws:s3:::${url.split('/')[1]}/*`];
  const input = JSON.parse(body);
  const operation = headers['x-amz-target']?.split('.').at(-1);
  if (url.startsWith('/schedules/')) {
    return [
      `scheduler:CreateSchedule ${arn('scheduler', `schedule/${input.GroupName}/*`)}`,
      `iam:PassRole ${input.Target.RoleArn}`,
    ];
  }
  if (operation === 'PutEvents') return input.Entries.map(({ EventBusName }) => `events:PutEvents ${EventBusName}`);
  if (input.QueueUrl) return [`sqs:${operation.replace('Batch', '')} ${arn('sqs', input.QueueUrl.split('/').at(-1))}`];
  const [table] = input.RequestItems ? Object.keys(input.RequestItems) : [input.TableName];
  return [`dynamodb:${operation} ${arn('dynamodb', `table/${table}`)}`];
}

/** Lambda itself writes the log and the failed batches, and reads the stream and the timer's queue. */
const BY_LAMBDA = /^logs:|^dynamodb:(\w+Streams?|GetRecords|GetShardIterator)|^s3:(PutObject|ListBucket)/;
const READS_QUEUE = /^sqs:(?!SendMessage)/;

test('events reach a rule on the bus, deadlines fire, dead letters go again, and each role allows exactly the calls that are made', async () => {
  const [, stack] = synth({ push: false, webhookUrl: 'https://example.com/hook' });
  const moto = await deployOnMoto(stack);
  onTestFinished(() => moto.stop());
  const { evaluate, receive, scheduler, dead, deadlines } = moto;
  const dynamo = await openLocalTable(moto.url, { tableName: 'games' });
  const GroupName = evaluate(functionIn(stack, 'timer').Environment.Variables.SCHEDULE_GROUP);

  const made = {};
  const recorder = createServer(async (request, response) => {
    const {
      method,
      url,
      headers: { host, connection, ...headers },
    } = request;
    const body = await buffer(request);
    const [, caller] = headers.authorization.match(/Credential=(\w+)/);
    made[caller] = [...(made[caller] ?? []), ...neededFor(request, body)];
    const answer = await fetch(moto.url + url, { method, headers, body: method === 'GET' ? undefined : body });
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const aws = await listen(recorder, '127.0.0.1', 0);
  onTestFinished(aws.close);
  const [relay, timer, redeliver] = ['relay', 'timer', 'redeliver'].map((bundle) => {
    const resource = functionIn(stack, bundle);
    const running = startFunction(resource, {
      folder: stack.folder,
      evaluate,
      endpoint: aws.url,
      node: `${NODE_TOOLS}/node`,
    });
    onTestFinished(() => running.stop());
    return { ...resource, ...running };
  });

  async function changeOf({ id }, changes) {
    const Key = { pk: { S: `game#${id}` }, sk: { S: 'head' } };
    const { Item } = await dynamo.client.send(new GetItemCommand({ TableName: 'games', Key }));
    return streamEvent({ ...Item, ...changes });
  }
  async function relayHead(game, changes) {
    expect(await relay.invoke(await changeOf(game, changes))).toEqual({ batchItemFailures: [] });
  }
  async function wake(body) {
    expect(await timer.invoke({ Records: [{ messageId: 'id', body }] })).toEqual({ batchItemFailures: [] });
  }

  const api = newProcess(dynamo, { keepSeconds: undefined });
  // With a user, so that the timer also has a pointer to retire.
  const quick = await api.create({ turnSeconds: 1 }, undefined, 'u'.repeat(32));
  await relayHead(quick);
  await wake((await receive(deadlines, 1))[0]);
  await relayHead(quick);
  expect((await receive('receiver', 2)).map((body) => JSON.parse(body).detail)).toEqual([
    { id: expect.any(String), type: 'game.turn', game: quick.created },
    { id: expect.any(String), type: 'game.ended', game: await quick.read() },
  ]);

  // These are handed over at once, where the queue would hold them for up to 15 minutes.
  const reminderOf = ({ created }) => JSON.stringify({ id: created.id, deadline: Date.parse(created.deadline) });
  const [soon, late] = [await api.create({ turnSeconds: 600 }), await api.create({ turnSeconds: 604_800 })].map(
    reminderOf,
  );
  for (const reminder of [soon, late, late]) await wake(reminder);
  const [{ Name }, ...others] = (await scheduler.send(new ListSchedulesCommand({ GroupName }))).Schedules;
  const { Target } = await scheduler.send(new GetScheduleCommand({ Name, GroupName }));
  expect([Target, others]).toMatchObject([{ Arn: arn('sqs', deadlines), Input: late }, []]);

  await relayHead(quick, { format: { N: '99' } });
  // With a user, so that the redelivery looks whether they have been erased.
  const missed = await api.create({}, undefined, 'u'.repeat(32));
  const Body = JSON.stringify(failedBatch(await changeOf(missed)));
  await moto.s3.send(
    new PutObjectCommand({ Bucket: moto.bucket, Key: 'aws/lambda/mapping/shard/2026-01-01T00.00.00', Body }),
  );
  const MessageBody = JSON.stringify({ id: quick.id, deadline: 1 });
  await moto.sqs.send(new SendMessageCommand({ QueueUrl: evaluate({ Ref: dead }), MessageBody }));
  expect(await redeliver.invoke({})).toEqual({ sent: 2, left: 1, isDone: true });
  expect(JSON.parse((await receive('receiver', 1))[0]).detail.game).toEqual(missed.created);
  expect(await receive(deadlines, 1)).toEqual([MessageBody]);
  expect(JSON.parse((await receive(dead, 1))[0]).dynamodb.NewImage.format).toEqual({ N: '99' });

  for (const { id, statements } of [relay, timer, redeliver]) {
    const allowed = statements.flatMap(({ Action, Resource }) =>
      [Action]
        .flat()
        .filter((action) => !BY_LAMBDA.test(action) && !(id === timer.id && READS_QUEUE.test(action)))
        .flatMap((action) => [Resource].flat().map((resource) => `${action} ${evaluate(resource)}`)),
    );
    expect([...new Set(allowed)].sort()).toEqual([...new Set(made[id])].sort());
  }
});
