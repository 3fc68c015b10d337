// One seeded run: a crowd plays on a failing network, then the faults stop and every confirmed move is looked for.
import { isDeepStrictEqual } from 'node:util';
import { seeded } from '../../support/random.ts';
import { newCrowd } from './crowd.ts';
import { openEngine } from './engine.ts';
import { KEEP_SECONDS } from './instance.ts';
import { isLive, sha256 } from './model-game.ts';
import { openNetwork } from './network.ts';
import { Violation } from './referee.ts';
import { create, keyNumber, kindOf } from './requests.ts';

/** A seed picks one. `opening` moves are played in peace, to bring a large game near its win or its next log page.
 * `skews` are the seconds by which the three instances' clocks are ahead. */
export const GAMES = [
  { options: { size: 3 } },
  { options: { size: 3, opponent: 'invite', player: 2, turnSeconds: 30 } },
  { options: { size: 3, opponent: 'bot', turnSeconds: 30 } },
  { options: { size: 6, inARow: 4, opponent: 'bot', level: 'easy', player: 2 } },
  { options: { size: 20, opponent: 'invite', turnSeconds: 30 } },
  { options: { size: 20 }, opening: 33, ownRow: 1 },
  { options: { size: 20 }, opening: 64, ownRow: 0 },
  { options: { size: 4, opponent: 'invite', turnSeconds: 30 }, skews: [0, 20, -20] },
  { options: { size: 33, opponent: 'invite', turnSeconds: 30 } },
  { options: { size: 33 }, opening: 61, ownRow: 1 },
  { options: { size: 33, inARow: 5, exact: true } },
  { options: { size: 5, inARow: 4, opponent: 'bot', level: 'easy', moves: [[2, 2]] } },
  {
    options: { opponent: 'invite', waitSeconds: 20, clock: { seconds: 25, increment: 2 } },
    isSocial: true,
  },
  { options: { opponent: 'anyone' }, isSocial: true },
];

const MAX_IN_FLIGHT = 6;

/** Resolves to counts by name. `log` is told of every step, and `codes` are what the instances run, if not today's. */
export async function runChaos(seed, { log = () => {}, codes = [], games = GAMES, steps = 1500 } = {}) {
  const engine = await openEngine();
  try {
    return await play(engine, seed, { log, codes, steps, ...games[seed % games.length] });
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    throw new Violation(`${error.message}\nReplay it with: npx tsx test/faults/replay.ts --seed ${seed}`);
  } finally {
    await engine.close();
  }
}

async function play(engine, seed, { log, codes, steps, options, opening = 0, ownRow, isSocial, skews = [0, 0, 0] }) {
  const random = seeded(seed);
  const crowd = newCrowd(random, options, isSocial);
  const history = [];
  const counts = {};
  const count = (name) => Object.assign(counts, { [name]: (counts[name] ?? 0) + 1 });
  const network = openNetwork(engine, random, {
    log,
    machines: skews.map((seconds, at) => ({ skew: seconds * 1000, code: codes[at] })),
    onEnd(request, answer) {
      crowd.learn(request, answer);
      history.push({ request, answer });
      if (answer) count(`answer: ${kindOf(request)} ${answer.body.code ?? answer.status}`);
    },
  });

  async function inPeace(request) {
    if (request) await network.begin(request, 1);
    while (network.flights.length > 0) await network.advance(network.flights[0], 0);
    return history.at(-1).answer;
  }

  async function settle() {
    await inPeace();
    while (network.strays.length > 0) await network.landStray();
  }

  if (opening > 0) await inPeace(create(keyNumber(1), options));
  for (let move = 0; move < opening; move++) await inPeace(crowd.openingMove([...network.world.values()][0], ownRow));

  const faultRate = random.pick([0.2, 0.4, 0.6]);
  const expiryStep = steps / 2 + random.below(steps);
  for (let step = 0; step < steps; step++) {
    const { flights, strays } = network;
    const dice = random.next();
    if (step === expiryStep) {
      // Matching counts on no request lasting from a game's wait to its expiry.
      if (options.opponent === 'anyone') await settle();
      network.wait(KEEP_SECONDS);
    } else if (dice < 0.01) network.wait(random.pick([1, 1, 5, 5, 29]));
    else if (dice < 0.02) network.sweep();
    else if (dice < 0.04 && strays.length > 0) await network.landStray();
    else if (flights.length === 0 || (dice < 0.3 && flights.length < MAX_IN_FLIGHT)) {
      // Some requests are slow, so that whole moves pass between two of their calls.
      await network.begin(crowd.nextRequest(network.world, network.now), random.pick([1, 20, 20, 20, 20]));
    } else if (dice > 0.995) {
      network.crash(random.pick(flights));
      count('fault: crash');
    } else {
      const fault = await network.advance(
        random.pick(flights.flatMap((each) => new Array(each.pace).fill(each))),
        faultRate,
      );
      if (fault) count(`fault: ${fault}`);
    }
  }

  await inPeace();
  for (const request of crowd.takeUnknown()) await inPeace(request);
  await settle();
  for (const game of network.world.values()) {
    count(`game: ${game.endedBy ?? 'unfinished'}`);
    if (game.log.length > 64) count('past a log page');
    if (!isLive(game, network.now + 1000 * Math.max(...skews))) continue;
    const { moves } = (await inPeace({ op: 'list', id: game.id, after: 0 })).body;
    const ofGame = ({ request: { id, token } }) =>
      id === game.id && token && Object.values(game.seats).includes(sha256(token));
    checkReceipts(history.filter(ofGame), moves);
  }
  return counts;
}

/** The guarantee as a client would check it, with no model and no look at the table. */
function checkReceipts(history, moves) {
  const confirmed = history.filter(({ request, answer }) => request.op === 'move' && answer?.status < 300);
  for (const { request, answer } of confirmed) {
    const { number, row, col } = request;
    const copies = confirmed.filter((each) => each.request.number === number).map((each) => each.answer);
    const listed = moves.filter((move) => move.row === row && move.col === col).map((move) => move.number);
    if (!isDeepStrictEqual(listed, [number])) throw new Violation(`Confirmed move ${number} is listed as [${listed}].`);
    if (copies.some(({ body }) => !isDeepStrictEqual(body, answer.body)))
      throw new Violation(`Move ${number} has two receipts.`);
    if (copies.filter(({ status }) => status === 201).length > 1) throw new Violation(`Move ${number} got 201 twice.`);
  }
}

export function addCounts(total, counts) {
  for (const [name, count] of Object.entries(counts)) total[name] = (total[name] ?? 0) + count;
  return total;
}
