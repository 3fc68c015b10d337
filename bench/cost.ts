// Calls and units, through the SDK. A figure `inUnits` reads: calls, write units, read units; dollars a million.
import { newUserKey } from '../client/index.ts';
import { judge } from '../core/index.ts';
import { onDynamo } from '../lambdas/store/dynamodb.ts';
import { headKey, pageKey } from '../lambdas/store/head.ts';
import { createStore } from '../lambdas/store/store.ts';
import { openLocalTable } from '../local/dynamodb/connect.ts';
import { startEngine } from '../local/dynamodb/engine.ts';
import { inMemory, onSqlite } from '../local/sqlite/table.ts';
import { drawnMoves, winningMoves } from '../test/support/games.ts';
import { newProcess, through } from '../test/support/in-process.ts';
import { seeded } from '../test/support/random.ts';
import { figure, inTurns, timed } from './figures.ts';
import { average, dollars, inUnits, metered } from './meter.ts';

/** An invite and a time limit make a head as large as format 1 lets it be. */
async function newGame(api, options) {
  const game = await api.create({ opponent: 'invite', turnSeconds: 604_800, ...options });
  await game.join();
  return game;
}

/** Sends each move to one of `apis`, picked at random. */
async function play({ measure }, apis, game, cells, first = 1) {
  const random = seeded(apis.length);
  const moves = [];
  for (const [index, cell] of cells.entries()) {
    moves.push(await measure(() => through(random.pick(apis), game).play([cell], first + index)));
  }
  return moves;
}

const processes = ({ dynamo }, count) =>
  Array.from({ length: count }, () => newProcess(dynamo, { layoutFor: undefined }));

async function* wholeBoards(meter) {
  for (const count of [1, 16]) {
    const apis = processes(meter, count);
    const moves = [];
    for (let game = 0; game < 100; game++)
      moves.push(...(await play(meter, apis, await newGame(apis[0], {}), drawnMoves(3))));
    const most = Math.min(count, 2);
    yield figure(
      `a move on 3×3, spread over ${count}`,
      inUnits(moves),
      `at most ${most} calls`,
      moves.every(({ calls }) => calls <= most),
    );
  }
  for (const [size, count] of [
    [15, 225],
    [20, 100],
    [32, 1024],
  ]) {
    const apis = processes(meter, 1);
    const moves = await play(meter, apis, await newGame(apis[0], { size }), drawnMoves(size).slice(0, count));
    yield figure(
      `a move on ${size}×${size}, over ${count} moves`,
      inUnits(moves),
      size < 32 ? '1 write unit' : '',
      size === 32 || average(moves, 'write') === 1,
    );
  }
}

/** Rows of alternating marks, two apart, in which nobody gets even two in a row. */
const sprawl = (count) => Array.from({ length: count }, (_, at) => [2 * Math.floor(at / 250), at % 250]);

/** Plays most of a long game on SQLite, which is quick, and copies its items to the engine. */
async function fastForward(dynamo, options, cells) {
  const table = onSqlite(inMemory());
  const openStore = createStore(() => table);
  const game = await newGame(newProcess(dynamo, { openStore }), options);
  await game.play(cells);
  const { pk } = pageKey((await openStore().load(game.id)).game, '');
  for (const item of [await table.get(headKey(game.id)), ...(await table.getRange(pk, '', '~'))])
    await onDynamo(dynamo)().put(item);
  table.close();
  return game;
}

/** One whole period of the bands. */
const PERIOD = 512;

async function* largeBoards(dynamo, meter) {
  const rules = [
    ['full lines', 10_000, winningMoves(10_000, 'diagonal')],
    ['five in a row', 5, sprawl(19_999)],
  ];
  for (const [rule, inARow, cells] of rules) {
    const options = { size: 10_000, inARow };
    const apis = processes(meter, 1);
    const early = await play(meter, apis, await newGame(apis[0], options), cells.slice(0, PERIOD));
    const game = await fastForward(dynamo, options, cells.slice(0, -2 * PERIOD));
    const first = cells.length - 2 * PERIOD + 1;
    const spread = await play(meter, processes(meter, 16), game, cells.slice(-2 * PERIOD, -PERIOD), first);
    const late = await play(meter, apis, game, cells.slice(-PERIOD), first + PERIOD);
    for (const [when, moves, calls] of [
      ['early', early, 4],
      ['late', late, 4],
      ['late, spread over 16', spread],
    ]) {
      const met = average(moves, 'write') <= 2.2 && dollars(moves) < 3.25 && !(average(moves, 'calls') > calls);
      yield figure(
        `a move on 10,000×10,000, ${rule}, ${when}`,
        inUnits(moves),
        `${calls ? 'at most 4 calls, ' : ''}2.2 write units, $3.25`,
        met,
      );
    }
    if (inARow === options.size) yield await lastCounters(dynamo, game, cells, late.at(-1).result[0]);
  }
}

/** Reads every row's and column's counter as a move would, and compares them with the library's. */
async function lastCounters(dynamo, game, cells, receipt) {
  const table = onSqlite(inMemory());
  const head = await createStore(onDynamo(dynamo))().load(game.id);
  for (const item of await onDynamo(dynamo)().getRange(pageKey(head.game, '').pk, 'band#', 'log#~'))
    await table.put(item);
  const store = createStore(() => table)();
  const { rows, cols } = judge(cells, { size: 10_000, explain: true }).counters;
  let wrong = 0;
  for (let at = 0; at < 10_000; at++) {
    const { counters } = (await store.look(head, { cell: { row: at, col: at } })).around;
    wrong += Number(counters.get(at) !== rows[at]) + Number(counters.get(10_000 + at) !== cols[at]);
  }
  table.close();
  const value = `${receipt.status} with move ${receipt.number}, ${wrong} of 20,000 counters wrong`;
  return figure('that game of full lines', value, 'won, none wrong', receipt.winner === 1 && wrong === 0);
}

/** Two games on SQLite take turns, one from move 1,000 on and one from move 50,000 on. */
async function lateAgainstEarly() {
  const table = onSqlite(inMemory());
  const api = newProcess({}, { openStore: createStore(() => table) });
  const cells = sprawl(51_200);
  const contenders = [];
  for (let played of [1000, 50_000]) {
    const game = await newGame(api, { size: 10_000 });
    await game.play(cells.slice(0, played));
    contenders.push(() => timed(() => game.play([cells[played]], ++played)));
  }
  const [early, late] = await inTurns(2 * PERIOD, contenders);
  table.close();
  return figure(
    'time of a move at number 50,000 ÷ at 1,000',
    (late / early).toFixed(2),
    'at most 1.1',
    late / early <= 1.1,
  );
}

async function* seats(meter) {
  const [api] = processes(meter, 1);
  const host = newUserKey();
  const guest = newUserKey();
  const key = () => crypto.randomUUID();
  const seek = (user) => api.create({ opponent: 'anyone' }, key(), user);
  const row = async (name, action) => figure(name, inUnits([await meter.measure(action)]));
  let game;
  yield await row('a create with a key', () => api.create({}, key()));
  yield await row('a create as a user', async () => {
    game = await api.create({ opponent: 'invite' }, key(), host);
  });
  yield await row('a join as a user', () => game.join(key(), guest));
  await seek().then(() => seek());
  yield await row('a search as a user, which waits', () => seek(host));
  yield await row('a search as a user, which is matched', () => seek(guest));
  for (let count = 0; count < 3; count++) await api.create({}, key(), host);
  let finished = 0;
  for (const total of [10, 2000]) {
    for (; finished < total; finished++) await (await api.create({}, undefined, host)).resign(1);
    yield await row(`the first list of 5 open games, under ${total} newer finished ones`, () => api.list(host));
  }
  const crowded = newUserKey();
  await (await api.create({}, undefined, crowded)).resign(1);
  for (let count = 0; count < 2000; count++) await api.create({}, undefined, crowded);
  const cost = await meter.measure(() => api.list(crowded, '?status=ended'));
  yield figure(
    'a page of the ended games, under 2000 newer open ones',
    inUnits([cost]),
    'at most 300 read units',
    cost.read <= 300,
  );
}

export async function* cost() {
  const engine = await startEngine();
  const dynamo = await openLocalTable(engine.url);
  try {
    const meter = metered(dynamo);
    yield* wholeBoards(meter);
    yield* largeBoards(dynamo, meter);
    yield* seats(meter);
    yield await lateAgainstEarly();
  } finally {
    await dynamo.close();
    await engine.close();
  }
}
