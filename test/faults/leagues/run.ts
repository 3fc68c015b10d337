// Runs one schedule of a league's race. Each actor is a script with a process of its own, and each of its calls to the
// table waits until the schedule takes it. A read of several items is several steps, because it is no snapshot.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { setImmediate as settle } from 'node:timers/promises';
import { gamesFunction } from '../../../lambdas/entry/games-function.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { UnavailableError } from '../../../lambdas/store/table.ts';
import { apiAt } from '../../support/api.ts';
import { idFor } from '../../support/leagues.ts';
import { mapTable } from '../../support/map-table.ts';
import { payloadFor } from '../../support/payload.ts';
import { seeded } from '../../support/random.ts';
import { EPOCH } from '../harness/instance.ts';
import { Violation } from '../harness/referee.ts';
import { keyNumber } from '../harness/requests.ts';
import { OPERATOR_KEY } from './owners.ts';
import { newReferee } from './referee.ts';

/** Long enough that an erasure of a few games answers 202 in between. */
const MS_PER_STEP = 20;
const MAX_STEPS = 200_000;

const LOST = new UnavailableError('The call timed out.');

/** What each fault does to a write. `strays` land at any later time. */
const WRITE_FAULTS = {
  dropped: ({ reject }) => reject(LOST),
  'reply lost': ({ land, reject }) => land().then(() => reject(LOST)),
  'reply lost, sent again': ({ land, resolve }) => land().then(land).then(resolve),
  delayed: (call, strays) => strays.push(call) && call.reject(LOST),
  'delayed, sent again': (call, strays) => strays.push(call) && call.land().then(call.resolve),
};

/** A schedule can be replayed only if the clocks and the random numbers repeat. */
async function repeatably(world, work) {
  const random = seeded(world.step);
  const { randomBytes } = crypto;
  const { random: realRandom } = Math;
  crypto.randomBytes = (size) => Buffer.from(Array.from({ length: size }, () => random.below(256)));
  Math.random = random.next;
  performance.now = () => world.step * MS_PER_STEP;
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    crypto.randomBytes = randomBytes;
    Math.random = realRandom;
    delete performance.now;
    syncBuiltinESMExports();
  }
}

/** The table as one request sees it. `gate` decides when each step is taken. */
function steppedTable({ table, referee }, visit, gate) {
  const get = (key) => gate(`get ${key.sk}`, () => table.get(key));
  return {
    get,
    getEach: (keys) => Promise.all(keys.map(get)),
    async getRange(pk, first, last, slice) {
      const items = [];
      const isFurther = ({ sk }) =>
        items.length === 0 || (slice && !slice.fromFirst ? sk < items.at(-1).sk : sk > items.at(-1).sk);
      const next = async () =>
        (await table.getRange(pk, first, last, slice && { ...slice, limit: Infinity })).find(isFurther);
      while (items.length !== slice?.limit) {
        const item = await gate(`list ${first}`, next);
        if (!item) break;
        items.push(item);
      }
      return items;
    },
    put(item, condition) {
      const land = async () => {
        const isMade = await table.put(item, condition);
        if (isMade) referee.written(item, visit);
        return isMade;
      };
      return gate(`put ${item.sk}`, land, true);
    },
    delete: (key) => gate(`delete ${key.sk}`, () => table.delete(key), true),
  };
}

/** A caller who sends each request again until its outcome is known, unless it has the header `once`. Without `flights`, nothing waits or fails. */
function newCaller(world, name, flights) {
  let table;
  let handle;
  const restart = () => {
    handle = gamesFunction({
      openStore: createStore(() => table),
      report: ({ status, error }) => status === 500 && !(error instanceof UnavailableError) && world.fail(error),
      now: () => EPOCH + world.step * MS_PER_STEP + world.waited,
      keepSeconds: undefined,
      operator: idFor(OPERATOR_KEY, 'user'),
      pause() {},
    });
  };
  restart();

  function sendOnce(request) {
    const visit = world.referee.begin(request);
    return new Promise((resolve) => {
      const flight = { name, calls: [] };
      flight.crash = () => {
        flights.splice(flights.indexOf(flight), 1);
        restart();
        world.referee.end(visit);
        resolve();
      };
      flights?.push(flight);
      table = steppedTable(world, visit, (what, land, isWrite) =>
        flights
          ? new Promise((resolve, reject) => flight.calls.push({ what, land, isWrite, resolve, reject }))
          : land().finally(() => world.step++),
      );
      handle(payloadFor({ ...request, body: Buffer.from(request.body ?? '') })).then((answer) => {
        flight.isAnswered = true;
        world.referee.end(visit);
        resolve(answer.statusCode === 503 ? undefined : { ...answer, visit });
      });
    });
  }

  return apiAt('', async (target, { headers, ...init }) => {
    const key = target === '/v1/games' && { 'idempotency-key': keyNumber(++world.keys) };
    let answer;
    do answer = await sendOnce({ ...init, target, headers: { ...key, ...headers } });
    while (!answer && !headers.once);
    if (!answer) return { status: 503, text: () => '' };
    world.referee.answered(answer.visit, answer.statusCode, JSON.parse(answer.body));
    return { status: answer.statusCode, text: () => answer.body };
  });
}

function newWorld({ items, step, keys, waited, notes } = { step: 0, keys: 0, waited: 0 }) {
  const world = { table: mapTable(new Map(items)), step, keys, waited, fail: (error) => (world.error ??= error) };
  const elapsedMs = () => world.step * MS_PER_STEP + world.waited;
  return Object.assign(world, { referee: newReferee(elapsedMs, structuredClone(notes)) });
}

/** Plays up to the race with no faults. The race's `prepare` returns its actors' scripts. */
export async function prepare(race) {
  const world = newWorld();
  const wait = (seconds) => (world.waited += seconds * 1000);
  const scripts = await repeatably(world, () => race.prepare(newCaller(world, 'before'), wait));
  return { scripts, ...world, items: world.table.items, notes: world.referee.notes };
}

/**
 * The ways to go on. The first is the plain one: the actor who took the last step takes their next. Each other way is a
 * `departure`, unless that actor is done. What is left of an answered request, and a stray write, come last of all.
 */
function optionsNow(flights, strays, last) {
  const waiting = flights.filter(({ calls }) => calls.length > 0);
  const live = waiting.filter(({ isAnswered }) => !isAnswered);
  const own = live.find(({ name }) => name === last);
  const take = (flight, call, effect, fault) => ({
    name: flight.name,
    fault,
    describe: () => `${flight.name}: ${call.what} ${fault ?? ''}`,
    take: () => effect(...flight.calls.splice(flight.calls.indexOf(call), 1), strays),
  });
  const plainly = (flight, call = flight.calls[0]) => take(flight, call, ({ land, resolve }) => land().then(resolve));
  const late = [
    ...waiting.filter(({ isAnswered }) => isAnswered).map((flight) => ({ ...plainly(flight), name: last })),
    ...strays.map((call, at) => ({
      name: last,
      describe: () => `a stray ${call.what} lands`,
      take: () => strays.splice(at, 1)[0].land(),
    })),
  ];
  if (live.length === 0) return late.map((option, at) => ({ ...option, isLate: true, departure: at > 0 }));
  if (!own) return [...live.map((flight) => plainly(flight)), ...late.map((each) => ({ ...each, departure: true }))];

  const [call, ...others] = own.calls;
  const faults = Object.entries(call.isWrite ? WRITE_FAULTS : { dropped: WRITE_FAULTS.dropped });
  const departures = [
    ...live.filter((flight) => flight !== own).map((flight) => plainly(flight)),
    ...others.map((other) => plainly(own, other)),
    ...late,
    ...faults.map(([fault, effect]) => take(own, call, effect, fault)),
    take(own, call, own.crash, 'crash'),
  ];
  return [plainly(own), ...departures.map((option) => ({ ...option, departure: true }))];
}

/** `choose` picks one of the options at each step. Throws a `Violation`, or resolves to the options that were taken. */
export async function run(prepared, choose) {
  const world = newWorld(prepared);
  const flights = [];
  const strays = [];
  const path = [];
  const judge = () => world.referee.judge(newCaller(world, 'after'));

  return repeatably(world, async () => {
    let running = 0;
    for (const [name, script] of Object.entries(prepared.scripts)) {
      running++;
      script(newCaller(world, name, flights)).then(() => running--, world.fail);
    }
    let isJudged = false;
    for (await settle(); !world.error; await settle()) {
      const options = optionsNow(flights, strays, path.at(-1)?.name);
      if (options.length === 0) break;
      // What has been read must also hold after the late writes.
      if (options[0].isLate && !isJudged) await judge();
      isJudged ||= options[0].isLate;
      path.push(choose(options));
      world.step++;
      await path.at(-1).take();
      if (path.length > MAX_STEPS) throw new Violation('A request never ends.');
    }
    if (!world.error && running > 0) throw new Violation('A request hangs.');
    if (!world.error) {
      await judge();
      const hadFaults = path.some(({ fault }) => fault);
      await world.referee.judgeErasures(newCaller(world, 'after'), world.table.items, hadFaults);
    }
    if (world.error) throw world.error instanceof Violation ? world.error : new Violation(world.error.stack);
    return path;
  });
}
