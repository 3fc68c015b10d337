// Walks every schedule of a race, depth first. A state that has been reached before is not walked again.
import { newActor } from './actor.ts';
import { isPageWrite } from './calls.ts';
import { EPOCH, startInstance } from './instance.ts';
import { moverOf } from './model-game.ts';
import { beginVisit, judgeAnswer, judgeHead, seeing, Violation } from './referee.ts';
import { keyOf, stepsOf, withOutage } from './steps.ts';

/** Runs a race's `prepare`, which plays up to the race with no faults and returns its actors and the clock's jumps. */
async function setUp(engine, race, faults) {
  const state = { table: new Map(), world: new Map(), now: EPOCH, faults, strays: [] };
  const late = state.strays;
  const { hasOutages } = race;
  let instances = 0;

  async function serve(request) {
    const history = [{ request, now: state.now }];
    let visit = beginVisit(request, state);
    const exchange = await startInstance(`before ${instances++}`, { hasOutages })(request, state.now);
    for (const [index, call] of exchange.calls.entries()) {
      const { reply, item, table } = await engine.perform(state.table, call);
      state.table = table;
      if (item?.sk.S === 'head') {
        const { world, own } = judgeHead(state.world, visit, item);
        state.world = world;
        visit = seeing(visit, world, own);
      }
      history.push({ index, reply, now: state.now });
      await exchange.hear(call, reply, state.now);
    }
    judgeAnswer(visit, exchange.answer);
    return { history, calls: exchange.calls, body: exchange.answer.body };
  }

  const {
    ticks = [],
    skews = {},
    ...queues
  } = await race.prepare({
    send: async (request) => (await serve(request)).body,
    warmedBy: async (request) => {
      const { history } = await serve(request);
      return (...requests) => Object.assign(requests, { history });
    },
    /** Serves a request, and has every page that it wrote land again at any later time. */
    async sendWithLateCopies(request) {
      const { calls } = await serve(request);
      late.push(...calls.filter(isPageWrite).map(({ Command, input }) => ({ call: { Command, input } })));
    },
    /** Begins an outage, which ends at any step of the race. */
    beginOutage: () => Object.assign(state, withOutage(state, { from: state.now, to: null })),
    wait: (seconds) => Object.assign(state, { now: state.now + seconds * 1000 }),
  });
  const actors = Object.entries(queues).map(([name, queue]) =>
    newActor(name, [...queue], queue.history, {
      skew: (skews[name] ?? 0) * 1000,
      code: race.codes?.[name],
      hasOutages,
    }),
  );
  const nothing = actors.map(() => undefined);
  return {
    steps: stepsOf(engine, actors, state.table),
    first: {
      ...state,
      ticks: ticks.map((seconds) => state.now + seconds * 1000),
      actors: actors.map(({ first }) => first),
      visits: nothing,
      slow: nothing,
    },
  };
}

/** How a game turned out, without the times, secrets and bot's moves that differ from one schedule to the next. */
function endingOf({ options, callers, log, winner, endedBy, awaited, drawOffer }) {
  const played = log.filter((_, at) => !options.level || moverOf(at + 1) === options.player);
  return JSON.stringify([options, callers, played, winner, endedBy, awaited, drawOffer]);
}

const listed = (steps) => steps.map((step, at) => `${String(at + 1).padStart(3)}. ${step.describe()}`).join('\n');

/** Resolves to the numbers of `states`, of `schedules`, and of the different `endings` that they have. */
export async function explore(engine, race, faults) {
  const { steps, first } = await setUp(engine, race, faults);
  const schedulesFrom = new Map();
  const endings = new Set();
  const path = [];

  async function walk(state) {
    const isOver =
      state.ticks.length === 0 &&
      state.outage?.to !== null &&
      state.actors.every(({ queue, request }) => !request && !queue[0]);
    if (isOver) endings.add([...state.world.values()].map(endingOf).join());
    let schedules = isOver ? 1 : 0;
    let choice = 0;
    for (const step of steps(state)) {
      path.push({ step, choice: choice++ });
      const next = await step.take();
      const key = keyOf(next);
      // Zero while it is being walked: a stray that changes nothing leads back to the same state.
      if (!schedulesFrom.has(key)) schedulesFrom.set(key, 0).set(key, await walk(next));
      schedules += schedulesFrom.get(key);
      path.pop();
    }
    if (state.actors.some(({ request, pending }) => request && pending.length === 0))
      throw new Violation('A request hangs.');
    return schedules;
  }

  try {
    const schedules = await walk(first);
    return { states: schedulesFrom.size + 1, schedules, endings: endings.size };
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    const schedule = path.map(({ choice }) => choice).join('.');
    const command = `npx tsx test/faults/replay.ts "${race.name}" ${faults} ${schedule}`;
    throw new Violation(`${error.message}\n${listed(path.map(({ step }) => step))}\nReplay it with: ${command}`);
  }
}

/** Takes one schedule, as `explore` prints it, and tells `log` of each step and answer. */
export async function replay(engine, race, faults, schedule, log) {
  const { steps, first } = await setUp(engine, race, faults);
  let state = first;
  for (const choice of schedule.split('.')) {
    const step = [...steps(state)][choice];
    if (!step) return log('The schedule stops here: the code no longer takes these steps.');
    log(step.describe());
    const before = state;
    state = await step.take();
    for (const [at, { name, answer }] of state.actors.entries()) {
      if (answer && state.actors[at] !== before.actors[at])
        log(`${name}: answers ${answer.status} ${answer.body.code ?? ''}`);
    }
  }
  return log('No violation.');
}
