// The events stack's functions, with the real SDK's calls going to a loopback server that plays EventBridge, SQS and Scheduler.

import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { secondsUntil, toBus, toQueue, toScheduler } from '../../../lambdas/events/aws.ts';
import { redeliverFunction } from '../../../lambdas/events/redeliver.ts';
import { relayFunction } from '../../../lambdas/events/relay.ts';
import { timerFunction } from '../../../lambdas/events/timer.ts';
import { eventOf } from '../../../lambdas/kernel/view.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { outageItem } from '../../../lambdas/store/outages.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { listen } from '../../../local/listen.ts';
import { failedBatch, streamEvent } from '../../support/aws-events.ts';
import { drawnMoves } from '../../support/games.ts';
import { intercepted, newProcess } from '../../support/in-process.ts';
import { mapTable } from '../../support/map-table.ts';
import { seeded } from '../../support/random.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();
const now = () => server.clock.now;
let aws;
let running;
beforeEach(() => {
  aws = { calls: [], bus: [], deadlines: [], dead: [], schedules: new Map(), fails: () => false };
});

function answerTo({ headers, url }, input) {
  if (url.startsWith('/schedules/')) {
    if (aws.schedules.has(url)) return [409, {}, { 'x-amzn-errortype': 'ConflictException' }];
    aws.schedules.set(url, input);
    return [200, {}];
  }
  if (input.Entries.length > 10 || aws.fails('call')) return [400, { __type: 'ValidationException' }];
  const taken = input.Entries.filter(() => !aws.fails('entry'));
  if (headers['x-amz-target'].endsWith('PutEvents')) {
    aws.bus.push(...taken);
    return [
      200,
      {
        Entries: input.Entries.map((entry) =>
          taken.includes(entry) ? { EventId: 'id' } : { ErrorCode: 'InternalFailure' },
        ),
      },
    ];
  }
  aws[input.QueueUrl].push(...taken);
  return [
    200,
    {
      Successful: [],
      Failed: input.Entries.filter((entry) => !taken.includes(entry)).map(({ Id }) => ({ Id, Code: 'InternalError' })),
    },
  ];
}

beforeAll(async () => {
  const services = createServer(async (request, response) => {
    aws.calls.push(Number(request.headers['content-length']));
    const [status, body, headers] = answerTo(request, await json(request));
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  running = await listen(services, '127.0.0.1', 0);
  vi.stubEnv('AWS_ENDPOINT_URL', running.url);
});
afterAll(() => running.close());

const remind = () => toQueue('deadlines', (reminder) => secondsUntil(reminder, now()));
const newRelay = () =>
  relayFunction({ publish: toBus('bus', 'table'), remind: remind(), deadLetter: toQueue('dead'), now, report() {} });

/** A process whose every write becomes a record of the stream. */
function streaming() {
  const records = [];
  const api = newProcess(
    intercepted(server.dynamo, async ({ input: { Item } }, send) => {
      const output = await send();
      const [record] = Item ? streamEvent(Item).Records : [];
      if (record) records.push({ ...record, dynamodb: { ...record.dynamodb, SequenceNumber: String(records.length) } });
      return output;
    }),
    { now, keepSeconds: undefined },
  );
  return { api, records };
}

describe('the relay', () => {
  test('saves a record that the bus has refused for 23 hours, and sends an equally old one that it takes', async () => {
    const { api, records } = streaming();
    await api.create();
    const aged = (hours) => [
      { ...records[0], dynamodb: { ...records[0].dynamodb, ApproximateCreationDateTime: now() / 1000 - hours * 3600 } },
    ];
    const failures = async (hours) => (await newRelay()({ Records: aged(hours) })).batchItemFailures.length;
    expect([await failures(23.5), aws.bus.length, aws.dead.length]).toEqual([0, 1, 0]);
    const refusing = relayFunction({
      publish: async () => ['Refused.'],
      remind: remind(),
      deadLetter: toQueue('dead'),
      now,
      report() {},
    });
    expect([(await refusing({ Records: aged(22) })).batchItemFailures.length, aws.dead.length]).toEqual([1, 0]);
    expect([(await refusing({ Records: aged(23.5) })).batchItemFailures.length, aws.dead.length]).toEqual([0, 1]);
  });

  test('gets every version to the bus, and the last deadline to the queue, while entries and whole calls fail', async () => {
    const { api, records } = streaming();
    const games = [
      await api.create({ size: 5, turnSeconds: 30 }),
      await api.create({ size: 40 }, undefined, 'u'.repeat(32)),
    ];
    for (const game of games) await game.play(drawnMoves(5).slice(0, 20));
    const random = seeded(1);
    aws.fails = () => random.next() < 0.15;
    const relay = newRelay();
    let retries = 0;
    for (let Records = records; Records.length > 0; retries++) {
      // As Lambda does: again from the lowest that failed.
      const first = Math.min(
        ...(await relay({ Records })).batchItemFailures.map(({ itemIdentifier }) => Number(itemIdentifier)),
      );
      Records = records.slice(first);
    }

    expect(retries).toBeGreaterThan(2);
    const copies = new Set(aws.bus.map(({ Detail }) => Detail));
    expect(
      [...copies]
        .map((detail) => JSON.parse(detail).game)
        .map(({ id, version }) => `${id} ${version}`)
        .sort(),
    ).toEqual(games.flatMap(({ id }) => Array.from({ length: 21 }, (_, at) => `${id} ${at + 1}`)).sort());
    expect(aws.bus[0]).toMatchObject({
      EventBusName: 'bus',
      Source: 'serverless-tictactoe',
      DetailType: 'game.turn',
      Resources: ['table'],
    });
    expect(aws.deadlines.at(-1)).toMatchObject({
      DelaySeconds: 30,
      MessageBody: JSON.stringify({ id: games[0].id, deadline: now() + 30_000 }),
    });
  });

  test('buries a record that it cannot read, and goes on with the rest', async () => {
    const { api, records } = streaming();
    await (await api.create()).play([[0, 0]]);
    records[0].dynamodb.NewImage.format = { N: '99' };
    const deletion = { eventName: 'REMOVE', dynamodb: { Keys: records[0].dynamodb.Keys, SequenceNumber: '9' } };
    expect(await newRelay()({ Records: [...records, deletion] })).toEqual({ batchItemFailures: [] });
    expect([aws.dead.map(({ MessageBody }) => JSON.parse(MessageBody)), aws.bus.length]).toEqual([[records[0]], 1]);
  });

  test('keeps a full batch of the largest events far below 256 KB', async () => {
    const { api, records } = streaming();
    const moves = drawnMoves(32).slice(0, -1);
    await api.create(
      { size: 32, moves, name: '😀'.repeat(32), label: '\0'.repeat(100), clock: { seconds: 604_800 } },
      undefined,
      'u'.repeat(32),
    );
    await newRelay()({ Records: Array(10).fill(records.at(-1)) });
    expect(aws.bus).toHaveLength(10);
    expect(Math.max(...aws.calls)).toBeLessThan(64 * 1024);
  });
});

describe('redelivery', () => {
  /** Runs it over a queue of these bodies, and gives its answer and the bodies that are still there. */
  async function redeliver(bodies, { batches = {}, sentAt = now(), ...wiring } = {}) {
    const visible = bodies.map((body, id) => ({
      id,
      body: typeof body === 'string' ? body : JSON.stringify(body),
      sentAt,
    }));
    const hidden = new Set();
    const mailbox = {
      take: async () => visible.splice(0, 10).map((letter) => hidden.add(letter) && letter),
      remove: async (letter) => hidden.delete(letter),
      putBack: async (letter) => hidden.delete(letter) && visible.push(letter),
    };
    const readBatch = async (key) => JSON.stringify(batches[key]);
    const publish = toBus('bus', 'table');
    const answer = await redeliverFunction({
      openStore: createStore(onDynamo(server.dynamo)),
      mailbox,
      readBatch,
      publish,
      remind: remind(),
      now,
      report() {},
      ...wiring,
    })();
    expect([...hidden]).toEqual([]);
    return { ...answer, kept: visible.map(({ id }) => bodies[id]) };
  }
  const noticeOf = (key) => ({ source: 'aws.s3', 'detail-type': 'Object Created', detail: { object: { key } } });
  const published = () => aws.bus.map(({ Detail }) => JSON.parse(Detail));

  async function played() {
    const { api, records } = streaming();
    await (await api.create({ turnSeconds: 30 })).play(drawnMoves(3).slice(0, 4));
    await newRelay()({ Records: records });
    return {
      records,
      events: aws.bus.splice(0).map(({ Detail }) => JSON.parse(Detail)),
      reminder: JSON.parse(aws.deadlines.pop().MessageBody),
    };
  }

  test('sends each kind of letter where it was bound, as the relay first would have', async () => {
    const { records, events, reminder } = await played();
    const letters = [
      records[0],
      events[1],
      { source: 'serverless-tictactoe', 'detail-type': 'game.turn', detail: events[2] },
      noticeOf('batch'),
      reminder,
      { source: 'aws.events', 'detail-type': 'Connection Deauthorized', detail: {} },
    ];
    const batches = { batch: failedBatch({ Records: records.slice(3) }) };
    expect(await redeliver(letters, { batches })).toEqual({ sent: 6, left: 0, isDone: true, kept: [] });
    expect(published().sort((a, b) => a.game.version - b.game.version)).toEqual(events);
    expect(aws.deadlines.map(({ MessageBody }) => JSON.parse(MessageBody))).toEqual(Array(3).fill(reminder));
  });

  test('keeps what it cannot read or find, and still sends the letters behind those', async () => {
    const { records, events } = await played();
    records[0].dynamodb.NewImage.format = { N: '99' };
    const stuck = [...Array(12).fill(records[0]), 'not JSON', { DDBStreamBatchInfo: {} }, noticeOf('expired')];
    expect(await redeliver([...stuck, records[1]])).toEqual({ sent: 1, left: 15, isDone: true, kept: stuck });
    expect([published(), aws.dead]).toEqual([[events[1]], []]);
  });

  test('does not send the name of a user who has been erased since, nor any of a game that is gone', async () => {
    const [red, blue] = [crypto.randomUUID(), crypto.randomUUID()];
    const game = await server.api.create({ opponent: 'invite', name: 'red', label: 'red asks' }, undefined, red);
    await game.join(undefined, blue, 'blue');
    const event = eventOf(await createStore(onDynamo(server.dynamo))().load(game.id));
    await redeliver([event]);
    await server.api.erase(red);
    await redeliver([event]);
    await redeliver([{ ...event, game: { ...event.game, id: 'g'.repeat(22) } }]);
    expect(published().map(({ id, game }) => [id, game.label, game.users.map(({ name }) => name)])).toEqual([
      [event.id, 'red asks', ['red', 'blue']],
      [event.id, null, ['blue']],
      [event.id, null, []],
    ]);
  });

  test('keeps a letter that the bus does not take', async () => {
    const { records, events } = await played();
    aws.fails = (what) => what === 'entry';
    expect((await redeliver([records[0], events[1]])).kept).toEqual([records[0], events[1]]);
  });

  test('leaves a letter that came after it began, so that a refused post does not go round', async () => {
    const { events } = await played();
    expect([(await redeliver(events, { sentAt: now() + 1 })).left, aws.bus]).toEqual([5, []]);
  });

  test('stops in time, and says that there is more', async () => {
    const { events } = await played();
    let time = now();
    const answer = await redeliver(Array(100).fill(events[0]), { now: () => (time += 60_000) });
    expect([answer.isDone, answer.sent + answer.kept.length, answer.sent > 0]).toEqual([false, 100, true]);
  });
});

describe('the timer', () => {
  let reads;
  function newTimer() {
    reads = 0;
    const counted = intercepted(server.dynamo, ({ input }, send) => {
      if (input.Key) reads++;
      return send();
    });
    const openStore = createStore(onDynamo(counted));
    const queue = remind();
    const timer = timerFunction({
      openStore,
      now,
      remind: (one) => queue([one]),
      schedule: toScheduler('group', 'queue', 'role'),
      report() {},
    });
    return (...bodies) => timer({ Records: bodies.map((body, at) => ({ messageId: `message ${at}`, body })) });
  }

  test('in a pause of a day, a deadline is looked at five more times, and ends nothing', async () => {
    const table = mapTable();
    const openStore = createStore(() => table);
    const game = await newProcess({}, { openStore, now, keepSeconds: undefined }).create({ turnSeconds: 60 });
    await table.put(outageItem({ from: now(), to: null }));
    const deadline = Date.parse(game.created.deadline);
    const looks = [deadline];
    const timer = timerFunction({ openStore, now: () => looks.at(-1), schedule: async (_, at) => looks.push(at) });
    const Records = [{ body: JSON.stringify({ id: game.id, deadline }) }];
    for (let count = 0; count < 6; count++) await timer({ Records });
    expect(looks.map((at) => (at - deadline) / 60_000)).toEqual([0, 5, 20, 80, 320, 1280, 5120]);
    expect((await openStore().load(game.id)).game.version).toBe(1);
  });

  /** Lets the time pass until the one message in the queue arrives. */
  function nextMessage() {
    const [{ DelaySeconds, MessageBody }, ...others] = aws.deadlines.splice(0);
    expect([DelaySeconds <= 900, others]).toEqual([true, []]);
    server.clock.now += DelaySeconds * 1000;
    return MessageBody;
  }

  async function armed(options) {
    const { api, records } = streaming();
    const game = await api.create(options);
    await newRelay()({ Records: records });
    return game;
  }
  const stored = async ({ id }) => (await createStore(onDynamo(server.dynamo))().load(id)).game;

  test("fires a week's deadline within its second, for three reads and one schedule", async () => {
    const game = await armed({ turnSeconds: 604_800 });
    const timer = newTimer();
    const first = nextMessage();
    expect([await timer(first), await timer(first)]).toEqual(Array(2).fill({ batchItemFailures: [] }));
    const [[path, schedule], ...others] = aws.schedules;
    expect([others, aws.deadlines, path.includes(game.id)]).toEqual([[], [], false]);
    expect(schedule).toMatchObject({
      GroupName: 'group',
      ActionAfterCompletion: 'DELETE',
      Target: { Arn: 'queue', RoleArn: 'role' },
    });

    // Scheduler may be up to a minute late.
    server.clock.now = Date.parse(`${schedule.ScheduleExpression.slice(3, -1)}Z`) + 59_500;
    await timer(schedule.Target.Input);
    await timer(nextMessage());
    expect([(await stored(game)).endedBy, reads - 1, aws.deadlines]).toEqual(['timeout', 3, []]);
    expect(now() - Date.parse(game.created.deadline)).toBeLessThan(1000);
  });

  test('does nothing for a deadline that a move has replaced, or for a game that is gone', async () => {
    const game = await armed({ turnSeconds: 10 });
    const timer = newTimer();
    server.clock.now += 1000;
    await game.play([[0, 0]]);
    server.clock.now -= 1000;
    expect(await timer(nextMessage(), JSON.stringify({ id: 'A'.repeat(22), deadline: 1 }))).toEqual({
      batchItemFailures: [],
    });
    expect([(await stored(game)).version, aws.deadlines]).toEqual([2, []]);
  });

  test('sends a message again that came early, and reports only the one that it cannot read', async () => {
    const game = await armed({ opponent: 'invite', waitSeconds: 10 });
    const timer = newTimer();
    const early = nextMessage();
    server.clock.now -= 1;
    expect(await timer('{', early)).toEqual({ batchItemFailures: [{ itemIdentifier: 'message 0' }] });
    await timer(nextMessage());
    expect((await stored(game)).endedBy).toBe('cancelled');
  });
});
