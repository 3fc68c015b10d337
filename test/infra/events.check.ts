import { PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { Stack } from 'aws-cdk-lib';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { TicTacToeApi, TicTacToeEvents } from '../../infra/constructs/index.ts';
import { readSettings } from '../../infra/settings.ts';
import { toBus } from '../../lambdas/events/aws.ts';
import { arn, deployOnMoto } from './on-moto.ts';
import { newApp, stacksOf, synth } from './synth.ts';

const BUS = 'arn:aws:events:us-east-1:111122223333:event-bus/shared';
let api;
let events;
beforeAll(() => {
  [api, events] = synth({ push: false, eventBusArn: BUS, webhookUrl: 'https://example.com/hook' });
});

test("events are off by default, and turning them on changes nothing in the API's stack, so nothing about the table", () => {
  expect(events.name).toBe('TicTacToeEvents');
  expect(synth({ push: false }).map(({ template }) => template)).toEqual([api.template]);
});

test('nothing in the stack runs on a schedule, or outlives it', () => {
  expect([
    events.all('Scheduler::Schedule'),
    events.all('Events::Rule').filter((rule) => rule.ScheduleExpression),
  ]).toEqual([[], []]);
  expect(Object.values(events.template.Resources).filter(({ DeletionPolicy }) => DeletionPolicy === 'Retain')).toEqual(
    [],
  );
});

const mentions = (value, { id }) => JSON.stringify(value).includes(`"${id}"`);
const relayMapping = (stack) =>
  stack.all('Lambda::EventSourceMapping').find(({ StartingPosition }) => StartingPosition);
const HOUR = 3600;
const DAY = 86_400;

test('whatever can give up on a message hands it to a place that keeps it for 14 days, and that an alarm watches', () => {
  const queues = events.all('SQS::Queue');
  const [bucket] = events.all('S3::Bucket');
  const daysIn = (target) =>
    mentions(target, bucket)
      ? bucket.LifecycleConfiguration.Rules[0].ExpirationInDays
      : queues.find((queue) => mentions(target, queue)).MessageRetentionPeriod / DAY;
  const [last, ...others] = queues.toSorted((a, b) => Number(!!a.RedrivePolicy) - Number(!!b.RedrivePolicy));
  const posts = events
    .all('Events::Rule')
    .flatMap(({ Targets = [] }) => Targets.filter(({ Arn }) => !mentions(Arn, last)));
  const ends = [
    relayMapping(events).DestinationConfig.OnFailure,
    ...others.map(({ RedrivePolicy }) => RedrivePolicy),
    ...posts.map(({ DeadLetterConfig }) => DeadLetterConfig),
  ];
  expect(ends.map(daysIn)).toEqual([14, 14, 14]);
  expect(events.all('CloudWatch::Alarm').some(({ Dimensions = [] }) => mentions(Dimensions, last))).toBe(true);
});

test("no record of a first day's backlog is too old, and retries a minute apart end before the stream trims it", () => {
  const { MaximumRetryAttempts: retries, MaximumRecordAgeInSeconds: age } = relayMapping(events);
  expect(age).toBeGreaterThan(DAY);
  expect(retries * 60).toSatisfy((seconds) => seconds > 12 * HOUR && seconds < 23 * HOUR);
});

test('the relay starts only once every rule, queue and policy that its events pass through is there', () => {
  const types = ['Events::Rule', 'SQS::Queue', 'SQS::QueuePolicy', 'S3::BucketPolicy'];
  const needed = types.flatMap((type) => events.all(type)).map(({ id }) => id);
  expect(needed.filter((id) => !relayMapping(events).DependsOn.includes(id))).toEqual([]);
  expect(needed.length).toBeGreaterThan(8);
});

describe('a bus that is given', () => {
  function stackWith(env, busIn) {
    const app = newApp();
    const stack = new Stack(app, 'Theirs', { env });
    new TicTacToeEvents(stack, 'Events', { api: new TicTacToeApi(stack, 'Api'), bus: busIn(stack) });
    return stacksOf(app)[0];
  }
  const byArn = (stack) => EventBus.fromEventBusArn(stack, 'Bus', BUS);

  test.each([
    [{ account: '999999999999', region: 'us-east-1' }, /in the account 111122223333/],
    [{ region: 'eu-west-1' }, /in the region us-east-1/],
  ])('is refused at once by a stack in %j', (env, message) => {
    expect(() => stackWith(env, byArn)).toThrow(message);
  });

  test('lets a stack that could go anywhere be deployed only beside it', () => {
    const assertions = Object.values(events.template.Rules).flatMap(({ Assertions }) => Assertions);
    const passes = (AccountId, Region) =>
      assertions.every(({ Assert: { 'Fn::Equals': [ours, theirs] = [{}] } }) => {
        return { 'AWS::AccountId': AccountId, 'AWS::Region': Region }[ours.Ref] === theirs;
      });
    const places = [
      ['111122223333', 'us-east-1'],
      ['999999999999', 'us-east-1'],
      ['111122223333', 'eu-west-1'],
    ];
    expect(places.map((place) => passes(...place))).toEqual([true, false, false]);
  });

  test('gets a rule even with no webhook, which fails the deployment if the bus is not there', () => {
    const stack = stackWith(undefined, (scope) => EventBus.fromEventBusName(scope, 'Bus', 'mistyped'));
    const [rule] = stack
      .all('Events::Rule')
      .filter(({ EventBusName }) => JSON.stringify([EventBusName]).includes('mistyped'));
    expect(relayMapping(stack).DependsOn).toContain(rule.id);
  });
});

test("the webhook gets an event's detail, with a secret that the template only refers to", () => {
  const [target] = events
    .all('Events::Rule')
    .flatMap(({ Targets = [] }) => Targets.filter(({ DeadLetterConfig }) => DeadLetterConfig));
  const { ApiKeyName, ApiKeyValue } = events.all('Events::Connection')[0].AuthParameters.ApiKeyAuthParameters;
  expect([target.InputPath, ApiKeyName, ApiKeyValue['Fn::Join'][1][0]]).toEqual([
    '$.detail',
    'Authorization',
    'Bearer {{resolve:secretsmanager:',
  ]);
});

test.each([
  ['shared|hook', 'hook'],
  ['hook', 'hook'],
])('the alarm on repeated posts finds the rule that CloudFormation calls "%s"', (ref, name) => {
  const { Dimensions } = events
    .all('CloudWatch::Alarm')
    .find(({ MetricName }) => MetricName === 'RetryInvocationAttempts');
  const [
    index,
    {
      'Fn::Split': [separator, joined],
    },
  ] = Dimensions.find(({ Name }) => Name === 'RuleName').Value['Fn::Select'];
  const text = joined['Fn::Join'][1].map((part) => (part.Ref ? ref : part)).join('');
  expect([text.split(separator)[index], Dimensions[0].Value]).toEqual([name, 'shared']);
});

describe("with the template's rules in moto", () => {
  let stack;
  let moto;
  beforeAll(async () => {
    [, stack] = synth({ push: false, webhookUrl: 'https://example.com/hook' });
    moto = await deployOnMoto(stack);
    vi.stubEnv('AWS_ENDPOINT_URL', moto.url);
  });
  afterAll(() => moto.stop());
  const detailsIn = async (queue, count) => (await moto.receive(queue, count)).map((body) => JSON.parse(body).detail);

  test("the webhook gets the events of its own table, and not another deployment's on the same bus", async () => {
    for (const table of ['others', 'games']) {
      await toBus(moto.bus, arn('dynamodb', `table/${table}`))([{ id: table, type: 'game.turn' }]);
    }
    expect(await detailsIn('receiver', 1)).toMatchObject([{ id: 'games' }]);
  });

  // The event is the "Connection state" sample of EventBridge's user guide.
  test("this connection's de-authorisation is a dead letter, and another's is not", async () => {
    const own = moto.evaluate({ 'Fn::GetAtt': [stack.all('Events::Connection')[0].id, 'Arn'] });
    const Entries = [arn('events', 'connection/other'), own].map((connection) => ({
      Source: 'aws.events',
      DetailType: 'Connection Deauthorized',
      Resources: [connection],
      Detail: JSON.stringify({ ConnectionArn: connection }),
    }));
    await moto.bridge.send(new PutEventsCommand({ Entries }));
    expect(await detailsIn(moto.dead, 1)).toEqual([{ ConnectionArn: own }]);
  });

  test('a failed batch leaves a notice in the dead letters', async () => {
    await moto.s3.send(new PutObjectCommand({ Bucket: moto.bucket, Key: 'batch', Body: '{}' }));
    expect(await detailsIn(moto.dead, 1)).toMatchObject([{ object: { key: 'batch' } }]);
  });
});

test.each([
  [{ webhookUrl: 'http://example.com' }, /https:/],
  [{ webhookSecretArn: 'arn:aws:secretsmanager:us-east-1:111122223333:secret:hook-AbCdEf' }, /needs "webhookUrl"/],
  [{ events: 'false', eventBusArn: BUS }, /"events" is false/],
])('the settings %j are refused', (settings, message) => {
  expect(() => readSettings(settings)).toThrow(message);
});
