import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { built, bundleFolder } from '../lambdas/bundles.ts';
import { drawnMoves, winningMoves } from '../test/support/games.ts';
import { payloadFor } from '../test/support/payload.ts';
import { scratchFolder } from '../test/support/process.ts';
import { figure, inTurns, timed } from './figures.ts';
import { inFreshProcess } from './fresh-process.ts';

/** Whole games, so that setting up a board is paid for too. */
async function timeOfMove() {
  const { TicTacToe } = await import(pathToFileURL(built('index.js')).href);
  const nanoseconds = (size, cells) => async () => {
    const games = Math.ceil(400_000 / cells.length);
    const ms = await timed(() => {
      for (let count = 0; count < games; count++) {
        const game = new TicTacToe(size);
        for (let index = 0; index < cells.length; index++) game.move(cells[index][0], cells[index][1], 1 + (index % 2));
        if (!game.over) throw new Error('The game did not end.');
      }
    });
    return (ms * 1e6) / (games * cells.length);
  };
  const [small, large] = await inTurns(15, [
    nanoseconds(3, drawnMoves(3)),
    nanoseconds(10_000, winningMoves(10_000, 'diagonal')),
  ]);
  const value = `${(large / small).toFixed(2)} (${large.toFixed(0)} ns ÷ ${small.toFixed(0)} ns)`;
  return figure('the rules alone: time a move at size 10000 ÷ at size 3', value, 'at most 2', large / small <= 2);
}

/** The moves touch every row and column, which is the most that the rules can be made to hold. */
async function memoryOfJudge() {
  const moves = Array.from({ length: 100_000 }, (_, i) => [
    i % 10_000,
    (i + 997 * Math.floor(i / 10_000)) % 10_000,
    1 + (i % 2),
  ]);
  const body = Buffer.from(JSON.stringify({ size: 10_000, moves }));
  const { folder, remove } = scratchFolder();
  const file = join(folder, 'event.json');
  writeFileSync(file, JSON.stringify(payloadFor({ method: 'POST', target: '/v1/judge', headers: {}, body })));
  const kilobytes = await inFreshProcess(`
    import { readFileSync } from 'node:fs';
    const { handler } = await import(${JSON.stringify(pathToFileURL(join(bundleFolder('stateless'), 'index.mjs')))});
    const { statusCode, body } = await handler(JSON.parse(readFileSync(${JSON.stringify(file)}, 'utf8')));
    if (statusCode !== 200) throw new Error(body);
    console.log(process.resourceUsage().maxRSS);`);
  remove();
  return figure(
    'peak memory of a process that judges 100,000 moves',
    `${(kilobytes / 1024).toFixed(0)} MB`,
    'under 128 MB',
    kilobytes < 128 * 1024,
  );
}

export async function* rules() {
  yield await memoryOfJudge();
  yield await timeOfMove();
}
