// Everything that can happen next in a race.
//
// A state is `{ table, world, outage, now, ticks, faults, actors, visits, slow, strays }`. `ticks` are the times that the clock
// has yet to jump to, and `faults` is how many may still be injected. A stray is a write that nobody waits for any more:
// it may land at any later step, any number of times, or never.
import { toAttributes } from '../../../lambdas/store/dynamodb.ts';
import { outageItem } from '../../../lambdas/store/outages.ts';
import { describeCall, isSideWrite, isWrite, mayBeStale, nameOf, partsOf, TIMED_OUT } from './calls.ts';
import { cache, idOf } from './identity.ts';
import { beginVisit, judgeAnswer, judgeHead, judgePages, later, seeing } from './referee.ts';
import { describeRequest } from './requests.ts';

export function keyOf({ table, world, now, faults, actors, visits, slow, strays }) {
  const each = actors.map((actor, at) => `${actor.id}.${idOf(visits[at])}.${idOf(slow[at])}`);
  return `${idOf(table)} ${idOf(world)} ${now} ${faults} ${each} ${strays.map(idOf)}`;
}

export function withOutage(state, outage) {
  const item = toAttributes(outageItem(outage));
  return { ...state, outage, table: new Map(state.table).set(nameOf(item), item) };
}

/** Returns a function from a state to its steps. Each has `describe`, and `take`, which resolves to the next state. */
export function stepsOf(engine, actors, staleTable) {
  const once = cache();
  const amend = (visit, fields) =>
    once(`amend ${idOf(visit)} ${Object.entries(fields)}`, () => ({ ...visit, ...fields }));
  const stray = (call, visit, owner) =>
    once(`stray ${idOf(call)} ${idOf(visit)} ${owner}`, () => ({ call, visit, owner }));

  /** Lets `calls` go astray, and with them every side write that the request has made. That is more than can happen. */
  function withStrays(state, at, calls) {
    const added = [
      ...state.actors[at].made.filter(isSideWrite).map((call) => stray(call)),
      ...calls.filter((call) => isWrite(call) && !isSideWrite(call)).map((call) => stray(call, state.visits[at], at)),
    ];
    return { ...state, strays: [...new Set([...state.strays, ...added])].sort((a, b) => idOf(a) - idOf(b)) };
  }

  async function land(state, call, visit, owner) {
    const from = call.stale ? staleTable : state.table;
    const { reply, item, table } = await once(`${idOf(from)} ${idOf(call)}`, () => engine.perform(from, call));
    if (table === from) return { reply, state };
    const next = { ...state, table };
    if (item?.sk.S === 'head') {
      const judged = `head ${idOf(state.world)} ${idOf(visit)} ${idOf(item)}`;
      const { world, own } = once(judged, () => judgeHead(state.world, visit, item));
      const see = (each, mine) => once(`see ${idOf(each)} ${idOf(world)} ${mine}`, () => seeing(each, world, mine));
      next.world = world;
      next.visits = state.visits.map((each, at) => each && see(each, own && at === owner));
    }
    once(`pages ${idOf(table)} ${idOf(next.world)}`, () => judgePages(table, next.world.values()));
    return { reply, state: next };
  }

  /** Ends an actor's visit. Its strays keep the visit as it was, since they carry only what it had decided by then. */
  function leave(state, at, actor, settled) {
    const disown = (each) => (each.owner === at ? stray(each.call, amend(each.visit, { settled })) : each);
    const { actors, visits, strays } = state;
    return { ...state, actors: actors.with(at, actor), visits: visits.with(at, undefined), strays: strays.map(disown) };
  }

  function moveOn(state, at, actor) {
    const { answer } = actor;
    if (!answer) return { ...state, actors: state.actors.with(at, actor) };
    once(`answer ${idOf(state.visits[at])} ${idOf(answer)}`, () => judgeAnswer(state.visits[at], answer));
    return leave(state, at, actor, answer.status < 500);
  }

  const hear = async (state, at, index, reply) =>
    moveOn(state, at, await actors[at].hear(state.actors[at], index, reply, state.now));

  async function complete(before, at, index, call) {
    const { state, reply } = await land(before, call, before.visits[at], at);
    return hear(state, at, index, reply);
  }

  /** DynamoDB may yet carry out the calls that the SDK has given up on. */
  function faulted(state, at, calls) {
    const visits = state.visits.with(at, amend(state.visits[at], { faulted: true }));
    return withStrays({ ...state, faults: state.faults - 1, visits }, at, calls);
  }

  const pendingOf = ({ made, pending }) => pending.map((index) => made[index]);

  function* stepsOfCall(state, at, index) {
    const call = state.actors[at].made[index];
    const step = (what, take, shown = call) => ({
      describe: () => `${state.actors[at].name}: ${describeCall(shown)} ${what}`,
      take,
    });
    yield step('is answered', () => complete(state, at, index, call));
    if (mayBeStale(call)) {
      const stale = once(`stale ${idOf(call)}`, () => ({ ...call, stale: true }));
      yield step('is answered by a stale replica', () => complete(state, at, index, stale));
    }
    // A late reply differs from a prompt one only in what the clock says when it arrives.
    if (state.ticks.length > 0 && state.actors[at].pending.length === 1) {
      yield step('is carried out, and its reply is slow', async () => {
        const landed = await land(state, call, state.visits[at], at);
        const slow = once(`slow ${index} ${idOf(landed.reply)} ${state.now}`, () => ({
          index,
          reply: landed.reply,
          now: state.now,
        }));
        return { ...landed.state, slow: state.slow.with(at, slow) };
      });
    }
    if (state.faults === 0) return;
    yield step('fails', () => hear(faulted(state, at, pendingOf(state.actors[at])), at, index, TIMED_OUT));
    if (isWrite(call)) yield step('gets no reply, and the SDK sends it again', async () => faulted(state, at, [call]));
    for (const part of once(`parts ${idOf(call)}`, () => partsOf(call))) {
      const fewer = { ...state, faults: state.faults - 1 };
      yield step('is all that is answered of a read', () => complete(fewer, at, index, part), part);
    }
  }

  function* stepsOfActor(state, at) {
    const actor = state.actors[at];
    const slow = state.slow[at];
    if (slow) {
      const take = () => hear({ ...state, slow: state.slow.with(at, undefined) }, at, slow.index, slow.reply);
      if (state.now > slow.now) yield { describe: () => `${actor.name}: the slow reply arrives`, take };
    } else if (actor.request) {
      for (const index of actor.pending) yield* stepsOfCall(state, at, index);
      const take = async () => leave(faulted(state, at, pendingOf(actor)), at, actors[at].crash(actor), false);
      if (state.faults > 0) yield { describe: () => `${actor.name}: crashes`, take };
    } else if (actor.queue.length > 0) {
      const [request] = actor.queue;
      const take = async () => {
        const { world, now, outage } = state;
        const { machine } = actors[at];
        const visit = once(`begin ${idOf(request)} ${idOf(world)} ${now} ${idOf(outage)} ${at}`, () =>
          beginVisit(request, state, machine),
        );
        return moveOn({ ...state, visits: state.visits.with(at, visit) }, at, await actors[at].start(actor, now));
      };
      yield { describe: () => `${actor.name}: receives ${describeRequest(request)}`, take };
    }
  }

  return function* steps(state) {
    for (const at of actors.keys()) yield* stepsOfActor(state, at);
    for (const { call, visit, owner } of state.strays) {
      const take = async () => (await land(state, call, visit, owner)).state;
      yield { describe: () => `a stray ${describeCall(call)} lands`, take };
    }
    if (state.outage?.to === null) {
      const outage = { ...state.outage, to: state.now };
      const see = (visit) =>
        once(`outage ${idOf(visit)} ${state.now}`, () => ({ ...visit, outages: [...visit.outages, outage] }));
      const take = async () => ({
        ...withOutage(state, outage),
        visits: state.visits.map((visit) => visit && see(visit)),
      });
      yield { describe: () => 'the outage ends', take };
    }
    if (state.ticks.length > 0) {
      const [now, ...ticks] = state.ticks;
      const tick = (visit) => once(`tick ${idOf(visit)} ${now}`, () => later(visit, now));
      const take = async () => ({ ...state, now, ticks, visits: state.visits.map((visit) => visit && tick(visit)) });
      yield { describe: () => `the clock jumps ${(now - state.now) / 1000} s`, take };
    }
  };
}
