// A round robin between gomoku engines. The server is the referee, the clock and the league table.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  createClient,
  type Game,
  leagueIdOf,
  newLeagueKey,
  ProblemError,
  userKeyFor,
} from 'serverless-tictactoe/client';
import { type GameRecord, readRecords } from 'serverless-tictactoe/records';
import { startServer } from 'serverless-tictactoe/server';
import { type Engine, startEngine } from './engine.ts';

const START_MS = 10_000;
const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
const options = { openings: text(''), size: text('15'), seconds: text('60'), out: text('.tictactoe/club') };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const members = new Map(positionals.map((entry) => entry.split(/=(.*)/, 2) as [name: string, command: string]));
if (members.size < 2 || members.size < positionals.length || ![...members.values()].every(Boolean)) {
  console.error('Name two or more different engines, each as NAME=COMMAND.');
  process.exit(1);
}
const openings = readRecords(values.openings ? await readFile(values.openings, 'utf8') : 'h8i9j7\nh8h9j10', {
  size: Number(values.size),
});

const leagueKey = newLeagueKey();
const server = await startServer();
const client = createClient(server.url, { leagueKey });

/** An engine that gives no legal move in time loses. */
async function play(names: readonly [string, string], { size, exact, moves }: GameRecord): Promise<Game> {
  const engines = names.map((name) => startEngine(members.get(name) ?? ''));
  const greetings = await Promise.all(engines.map((engine) => engine.ask(START_MS, `START ${size}`)));
  const [first, second] = await Promise.all(
    names.map(async (name) => ({ userKey: await userKeyFor(leagueKey, name) })),
  );
  const clock = { seconds: Number(values.seconds) };
  const host = await client.create({ size, inARow: 5, exact, clock, opponent: 'invite', name: names[0] }, first);
  const seats = [host, await client.join(host.id, host.invite ?? '', { ...second, name: names[1] })];
  // Played one by one, the opening makes the game long enough to be rated even if an engine fails at once.
  for (const [index, move] of moves.entries()) await seats[index % 2]?.play(...move);
  let game = await host.read();
  while (game.turn) {
    const seat = seats[game.turn - 1] ?? host;
    const engine = engines[game.turn - 1];
    const answer = engine && greetings[game.turn - 1] === 'OK' ? await moveOf(engine, game) : '';
    const [, x, y] = /^(\d+)\s*,\s*(\d+)$/.exec(answer) ?? [];
    const isPlayed = x && (await seat.play(Number(y), Number(x), { number: game.moveCount + 1 }).catch(refused));
    if (!isPlayed) await seat.resign().catch(refused);
    game = await host.read();
  }
  for (const engine of engines) engine.stop();
  return game;
}

async function moveOf(engine: Engine, { id, turn, exact, deadline }: Game): Promise<string> {
  const board = (await client.moves(id)).map(({ row, col, player }) => `${col},${row},${player === turn ? 1 : 2}`);
  const ms = Date.parse(deadline ?? '') - client.now();
  const limits = { rule: Number(exact), timeout_match: 1000 * Number(values.seconds), timeout_turn: ms, time_left: ms };
  const info = Object.entries(limits).map(([key, value]) => `INFO ${key} ${Math.max(0, Math.floor(value))}`);
  // It waits past the deadline, so that the server records a hang as a loss on time.
  return engine.ask(ms + 1000, ...info, 'BOARD', ...board, 'DONE');
}

/** The server turned it down: the cell is taken, say, or the time is up. */
function refused(error: unknown): void {
  if (!(error instanceof ProblemError) || error.status >= 500) throw error;
}

await mkdir(values.out, { recursive: true });
const pairs = [...members.keys()].flatMap((one) =>
  [...members.keys()].flatMap((two) => (one === two ? [] : [[one, two] as const])),
);
for (const [index, { pair, opening }] of openings
  .flatMap((opening) => pairs.map((pair) => ({ pair, opening })))
  .entries()) {
  const game = await play(pair, opening);
  const file = join(values.out, `${index + 1}.sgf`);
  await writeFile(file, await (await fetch(client.recordUrl(game))).text());
  console.log(
    `${pair.join(' v ')}: ${game.winner ? `${pair[game.winner - 1]} wins` : 'a draw'} (${game.endedBy}), ${file}`,
  );
}
for await (const { rank, name, rating, won, drawn, lost } of client.standings(await leagueIdOf(leagueKey))) {
  console.log(`${rank}. ${name}: rated ${rating}, won ${won}, drawn ${drawn}, lost ${lost}`);
}
await server.close();
