// What a league costs, through the SDK, and how many results it takes.
import { createClient } from '../client/index.ts';
import { MAX_LABEL, MAX_NAME } from '../core/contract/limits.ts';
import { usersOf } from '../core/rules/game.ts';
import { memberKeyFor } from '../lambdas/kernel/secrets.ts';
import { tally } from '../lambdas/kernel/tally.ts';
import { onDynamo } from '../lambdas/store/dynamodb.ts';
import { createStore } from '../lambdas/store/store.ts';
import { openLocalTable } from '../local/dynamodb/connect.ts';
import { startEngine } from '../local/dynamodb/engine.ts';
import { inMemory, onSqlite } from '../local/sqlite/table.ts';
import { apiAt } from '../test/support/api.ts';
import { winningMoves } from '../test/support/games.ts';
import { newProcess, through } from '../test/support/in-process.ts';
import { inAllOf, newLeague, newUser, ownedLeague } from '../test/support/leagues.ts';
import { scratchFolder, spawnServer } from '../test/support/process.ts';
import { figure, timed } from './figures.ts';
import { inUnits, metered, meteredTable } from './meter.ts';

const WON = winningMoves(3, 'row');

/** One game between two users who have standings already, read at once, which is the dearest way to count it. */
async function* oneResult({ dynamo, measure }, kind, { names, label, count = 1, keepSeconds }) {
  const api = newProcess(dynamo, { keepSeconds });
  const owned = await Promise.all(Array.from({ length: count }, () => ownedLeague(api)));
  const league = inAllOf(api, ...owned);
  const readEach = () => Promise.all(owned.map((each) => each.results()));
  const [host, guest] = names.map(newUser);
  await league.play(host, guest);
  await readEach();
  async function movesOf(game) {
    const join = await measure(() => game.join(undefined, guest.key, guest.name));
    const moves = [];
    for (const [at, cell] of WON.entries()) moves.push(await measure(() => game.play([cell], at + 1)));
    return { join, moves };
  }
  const options = { opponent: 'invite', name: host.name, turnSeconds: 600, label };
  // Any last move also retires its users' pointers, so the league's part is what it adds to a game in no league.
  const plain = await movesOf(await api.create(options, undefined, host.key));
  const outside = plain.moves.pop();
  const { join, moves } = await movesOf(await league.invite(host, options));
  const last = moves.pop();
  const read = await measure(readEach);
  const isPlain = !label;
  yield figure(`bytes in the head of a league's game, ${kind}`, last.bytes);
  const isOneWrite = moves.every(({ calls, write }) => calls === 1 && write === 1);
  yield figure(
    `a league's move but the last, ${kind}`,
    inUnits(moves),
    isPlain ? '1 call, 1 write unit' : '',
    !isPlain || isOneWrite,
  );
  yield figure(`the last move of two users in no league, ${kind}`, inUnits([outside]));
  yield figure(
    `the same in a league, ${kind}`,
    inUnits([last]),
    '1 call more a league',
    last.calls === outside.calls + count,
  );
  const units = (join.write - plain.join.write + last.write - outside.write + read.write) / count;
  yield figure(`write units of its rated result, for each league, ${kind}`, units, 'at most 22', units <= 22);
}

/** The league is made on SQLite, which is quick, and its items are copied to the engine. */
async function pageCalls(dynamo, meter, users) {
  const table = onSqlite(inMemory());
  const league = newLeague(newProcess(dynamo, { openStore: createStore(() => table) }));
  for (let done = 0; done < users; done += 100)
    await Promise.all(Array.from({ length: 50 }, () => league.play(newUser(), newUser())));
  await league.results();
  for (const item of await table.getRange(`league#${league.id}`, '', '~')) await onDynamo(dynamo)().put(item);
  table.close();
  const copy = newLeague(newProcess(meter.dynamo), league.key);
  const pages = [() => copy.results(`?limit=20&after=${users / 4}`), () => copy.standings('?limit=20')];
  const calls = [];
  for (const page of pages) calls.push((await meter.measure(page)).calls);
  return calls.join(' and ');
}

/** One user's 20 results are spread evenly among `count`. The games are tallied and stored, but not played. */
async function historyCost(count) {
  const table = onSqlite(inMemory());
  const used = { calls: 0, read: 0 };
  const league = newLeague();
  const { ledger, people } = createStore(() => table)().league(league.id);
  const [user, ...others] = Array.from({ length: 100 }, () => newUser());
  function gameAt(at) {
    const [host, guest] = at % (count / 20) === 0 ? [user, others[0]] : [others[at % 49], others[49 + (at % 50)]];
    const end = { winner: 1, endedBy: 'line', endedAt: Date.now(), moveCount: 5, options: { opening: 0 } };
    return { ...end, id: league.id, seats: { 1: { user: host }, 2: { user: guest } } };
  }
  for (let done = 0; done < count; done += 20) {
    const games = Array.from({ length: 20 }, (_, at) => gameAt(done + at));
    const state = await ledger.current();
    const known = await people.each(games.flatMap(usersOf).map(memberKeyFor), state);
    await ledger.commit(state, tally({}, { ...state, people: known }, games));
  }
  const reader = newProcess({}, { openStore: createStore(() => meteredTable(table, used)) });
  const page = await newLeague(reader, league.key).as(user).history(`?user=${user.id}`);
  table.close();
  return `${page.length} results in ${used.calls} calls and ${used.read} read units`;
}

/** Everyone in the league plays, and nobody reads until all the games are over. */
async function* burst(where, flags) {
  const { url, stop } = await spawnServer(['--port', '0', ...flags]);
  try {
    const league = newLeague(apiAt(url));
    const games = [];
    const results = [];
    while (games.length < 200) games.push(await league.start(newUser(), newUser()));
    const answers = await Promise.all(games.map((game) => through(apiAt(url), game).resign(1)));
    const ms = await timed(async () => {
      for await (const result of createClient(url).results({ leagueKey: league.key })) results.push(result);
    });
    const confirmed = answers.filter(({ status }) => status === 200).length;
    const counted = new Set(results.map(({ game }) => game)).size;
    const isWhole = confirmed === 200 && counted === 200 && results.length === 200;
    yield figure(
      `200 games of a league that end at once, ${where}`,
      `${confirmed} confirmed, ${counted} counted`,
      'all',
      isWhole,
    );
    yield figure(`results a second in one league, ${where}`, Math.round(200_000 / ms));
  } finally {
    await stop();
  }
}

export async function* leagues() {
  const engine = await startEngine();
  const { folder, remove } = scratchFolder();
  const dynamo = await openLocalTable(engine.url);
  try {
    const meter = metered(dynamo);
    const names = ['Player one', 'Player two'];
    yield* oneResult(meter, 'with short names', { names });
    yield* oneResult(meter, 'in four leagues', { names, count: 4 });
    yield* oneResult(meter, 'with keepDays', { names, keepSeconds: 86_400 });
    const longest = { names: Array(2).fill('棋'.repeat(MAX_NAME)), label: '棋'.repeat(MAX_LABEL) };
    yield* oneResult(meter, 'with CJK names and label at their limits', longest);
    yield* oneResult(meter, 'with those and keepDays', { ...longest, keepSeconds: 86_400 });
    const few = await pageCalls(dynamo, meter, 100);
    const many = await pageCalls(dynamo, meter, 10_000);
    const value = `${few} with 100 users, ${many} with 10,000`;
    yield figure('calls for a page of results, and of standings', value, 'as many', few === many);
    const [small, large] = [await historyCost(100), await historyCost(100_000)];
    yield figure(
      "a page of one user's results",
      `${small} among 100; ${large} among 100,000`,
      'the same',
      small === large,
    );
    yield* burst('on SQLite', ['--data', folder]);
    yield* burst('through the SDK', ['--endpoint', engine.url]);
  } finally {
    await dynamo.close();
    await engine.close();
    remove();
  }
}
