import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { marksIn } from '../lambdas/pictures/pixels.ts';
import { blocks } from '../support/markdown.ts';
import { scratchFolder } from '../support/process.ts';

function startBot(env) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'examples/chat-bot/bot.ts'], { env });
  const exited = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL'));
  let unread = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      unread += chunk;
    });
  }
  return {
    child,
    exited,
    /** Types a line, and waits until the bot says something that matches. */
    async told(line, pattern) {
      if (line) child.stdin.write(`${line}\n`);
      await vi.waitFor(() => expect(unread).toMatch(pattern), { timeout: 30_000, interval: 10 });
      const match = unread.match(pattern);
      unread = unread.replace(pattern, '');
      return match;
    },
  };
}

test('the chat bot plays a challenge across a kill, and tells two strangers of a loss on time', async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const env = { BOT_SECRET: 's'.repeat(32), DATA: folder, TURN_SECONDS: '3600' };
  const [challenge, accept, move, games] = blocks('examples/chat-bot/README.md', 'text')[0].split('\n');
  let bot = startBot(env);
  await bot.told(challenge, /blue, say "accept red"/);
  await bot.told('green: accept red', /no such challenge/);
  await bot.told(accept, /\[#games] red, your turn/);
  await bot.told(move, /\[#games] blue, your turn/);
  bot.child.kill('SIGKILL');
  await bot.exited;

  bot = startBot({ ...env, TURN_SECONDS: '1' });
  await bot.told(games, /red v blue: your turn/);
  await bot.told('Blue: move 1,1', /That cell is marked/);
  // One version gave the turn back the time in which the bot was down.
  const [, picture] = await bot.told('blue: move 0 2', /red, your turn: (\S+version=5)\n/);
  expect(marksIn(Buffer.from(await (await fetch(picture)).arrayBuffer()), 3)).toEqual([
    [0, 0, 2],
    [0, 1, 0],
    [0, 0, 0],
  ]);
  expect((await fetch(new URL('/v1/games', picture), { method: 'POST' })).status).toBe(401);
  await bot.told('red: resign', /\[#games] blue wins \(resignation\)/);

  await bot.told('green: anyone', /green: waiting/);
  await bot.told('grey: anyone', /\[@green] green, your turn/);
  for (const name of ['green', 'grey']) await bot.told('', new RegExp(`\\[@${name}] grey wins \\(timeout\\)`));
  bot.child.stdin.end();
  expect((await bot.exited)[0]).toBe(0);
});

test('each channel has its ratings, a message that comes twice acts once, and a user can be forgotten', async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const bot = startBot({ BOT_SECRET: 's'.repeat(32), DATA: folder });
  for (const guest of ['blue', 'green']) {
    await bot.told(`red: challenge ${guest}`, /say "accept red"/);
    await bot.told('again', /already/);
    await bot.told(`${guest}: accept red`, /red, your turn/);
    await bot.told('again', /no such challenge/);
  }
  await bot.told('red: move 0 0', /several games/);
  await bot.told('red: move 0 0 blue', /blue, your turn/);
  await bot.told('again', /no game in which to move/);
  await bot.told('blue: move 1 1', /red, your turn/);
  await bot.told('red: resign blue', /blue wins/);
  await bot.told('again', /no game in which to resign/);
  await bot.told('red: games', /] red v green: your turn\n/);

  await bot.told('red: top', /1\. blue 1662\? \(won 1, drawn 0, lost 0\); 2\. red 1338\?/);
  await bot.told('red: month', /1\. blue 1662/);
  await bot.told('#club red: stats', /\[#club] red has no rated game/);
  await bot.told('#club grey: anyone', /grey: waiting/);
  await bot.told('again', /grey: waiting/);
  await bot.told('#club grey: games', /] grey: waiting\n/);
  await bot.told('blue: forget', /forgotten/);
  await bot.told('red: stats', /1\. red 1338/);
  await bot.told('blue: stats', /blue has no rated game/);
});

test("only a channel's owner bans and voids, in both tables", async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const bot = startBot({ BOT_SECRET: 's'.repeat(32), DATA: folder });
  for (const guest of ['blue', 'green']) {
    await bot.told(`red: challenge ${guest}`, /say "accept red"/);
    await bot.told(`${guest}: accept red`, /red, your turn/);
    await bot.told('red: move 0 0', new RegExp(`${guest}, your turn`));
    await bot.told(`${guest}: move 1 1`, /red, your turn/);
    await bot.told(`${guest}: resign`, /red wins/);
  }
  for (const command of ['ban', 'void']) await bot.told(`blue: ${command} red`, /owner can say/);
  for (const line of ['owner: void red', 'again']) await bot.told(line, /is void/);
  const tables = async (pattern) => {
    for (const table of ['top', 'month']) await bot.told(`blue: ${table}`, pattern);
  };
  await tables(/] 1\. red 1662\? \(won 1,[^;]*; 2\. blue[^;]*\n/);
  await bot.told('owner: ban red', /red is banned/);
  await bot.told('red: anyone', /banned from its league/);
  await tables(/] 1\. blue[^;]*\n/);
  await bot.told('#club red: anyone', /red: waiting/);
  await bot.told('owner: unban red', /red is unbanned/);
  await tables(/] 1\. red/);
});
