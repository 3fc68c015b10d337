// Several instances, each serving several requests at once, and the calls on their way between them and dynalite.
// The referee sees every write and answer. Nothing happens here until the caller says so.
import { describeCall, isWrite, mayBeStale, partsOf, THROTTLED, TIMED_OUT } from './calls.ts';
import { EPOCH, startInstance } from './instance.ts';
import { isLive } from './model-game.ts';
import { beginVisit, judgeAnswer, judgeHead, judgePages, later, seeing } from './referee.ts';
import { describeRequest } from './requests.ts';

export function openNetwork(engine, random, { log, onEnd, machines }) {
  let lives = 0;
  let count = 0;
  const newInstance = (machine) => startInstance(`${random.next()} ${lives++}`, machine);
  const instances = machines.map(newInstance);
  const lag = Math.min(...machines.map(({ skew = 0 }) => skew));
  const network = { table: new Map(), world: new Map(), now: EPOCH, flights: [], strays: [] };
  const pastTables = [network.table];

  function change(world, by) {
    network.world = world;
    for (const flight of network.flights) flight.visit = seeing(flight.visit, world, flight === by);
  }

  async function land(flight, { Command, input, unprocessed }) {
    const call = { Command, input, unprocessed };
    const from = mayBeStale(call) ? random.pick(pastTables.slice(-8)) : network.table;
    const { reply, item, table } = await engine.perform(from, call);
    if (table === from) return reply;
    network.table = table;
    pastTables.push(table);
    if (item?.sk.S === 'head') {
      const { world, own } = judgeHead(network.world, flight.visit, item);
      change(world, own && flight);
    }
    judgePages(
      table,
      [...network.world.values()].filter((game) => isLive(game, network.now)),
    );
    return reply;
  }

  function goAstray(flight, calls) {
    network.strays.push(...calls.filter(isWrite).map((call) => ({ flight, call })));
  }

  const pendingOf = ({ exchange }) => exchange.calls.filter((call) => !call.heard);

  function end(flight, answer) {
    network.flights = network.flights.filter((each) => each !== flight);
    goAstray(
      flight,
      pendingOf(flight).filter((call) => !call.reply),
    );
    log(`${flight.name}: ${answer ? `answers ${answer.status} ${answer.body.code ?? ''}` : 'is lost in a crash'}`);
    if (answer) judgeAnswer(flight.visit, answer);
    flight.visit = { ...flight.visit, settled: answer?.status < 500 };
    onEnd(flight.visit.request, answer);
  }

  /** What each fault does to a call, and the reply that the store then gets. With none, the call is still to be made. */
  const faults = {
    dropped: () => TIMED_OUT,
    throttled: () => THROTTLED,
    'reply lost': (flight, call) => land(flight, call).then(() => TIMED_OUT),
    'reply lost, sent again': (flight, call) => land(flight, call).then(() => undefined),
    delayed(flight, call) {
      goAstray(flight, [call]);
      return TIMED_OUT;
    },
    'delayed, sent again': (flight, call) => goAstray(flight, [call]),
    partial: (flight, call) => land(flight, random.pick(partsOf(call))),
  };

  function faultsFor(call) {
    if (isWrite(call)) return Object.keys(faults).filter((name) => name !== 'partial');
    return ['dropped', 'throttled', 'reply lost', ...(partsOf(call).length > 0 ? ['partial', 'partial'] : [])];
  }

  return Object.assign(network, {
    async begin(request, pace) {
      const at = random.below(instances.length);
      const flight = {
        name: `#${++count}`,
        at,
        pace,
        visit: beginVisit(request, { world: network.world, now: network.now }, machines[at]),
      };
      log(`${flight.name}: instance ${at} receives ${describeRequest(request)}`);
      flight.exchange = await instances[at](request, network.now);
      network.flights.push(flight);
      if (flight.exchange.answer) end(flight, flight.exchange.answer);
    },

    /** Takes one of a request's calls to dynalite, or one reply back. Resolves to the name of the fault, if it had one. */
    async advance(flight, faultRate) {
      const call = random.pick(pendingOf(flight));
      if (call.reply) {
        call.heard = true;
        const { answer } = await flight.exchange.hear(call, call.reply, network.now);
        if (answer) end(flight, answer);
        return undefined;
      }
      const fault =
        random.next() < (isWrite(call) ? faultRate : faultRate / 2) ? random.pick(faultsFor(call)) : undefined;
      log(`${flight.name}: ${describeCall(call)} ${fault ?? ''}`);
      if (fault && fault !== 'partial') flight.visit = { ...flight.visit, faulted: true };
      call.reply = await (faults[fault] ?? land)(flight, call);
      return fault;
    },

    async landStray() {
      const [{ flight, call }] = network.strays.splice(random.below(network.strays.length), 1);
      log(`${flight.name}: a stray ${describeCall(call)} lands`);
      await land(flight, call);
    },

    /** Kills the instance that serves `flight`, with its memory and all its other requests. */
    crash({ at }) {
      instances[at] = newInstance(machines[at]);
      for (const flight of network.flights.filter((each) => each.at === at)) end(flight);
    },

    wait(seconds) {
      network.now += seconds * 1000;
      log(`${seconds} s pass`);
      for (const flight of network.flights) flight.visit = later(flight.visit, network.now);
    },

    /** DynamoDB's TTL: deletes any one item that expired, by every clock, before every request in flight began. */
    sweep() {
      const visits = [...network.flights, ...network.strays.map(({ flight }) => flight)].map(({ visit }) => visit);
      const earliest = Math.min(network.now + lag, ...visits.map(({ times }) => times[0]));
      const [name, item] = random.pick([...network.table].filter(([, { ttl }]) => ttl.N * 1000 <= earliest)) ?? [];
      if (!item) return;
      log(`TTL deletes ${name}`);
      network.table = new Map([...network.table].filter(([each]) => each !== name));
      if (item.sk.S === 'head') change(new Map([...network.world].filter(([id]) => item.pk.S !== `game#${id}`)));
    },
  });
}
