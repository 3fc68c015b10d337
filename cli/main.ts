#!/usr/bin/env node
import { backup, restore } from './backup.ts';
import { engine } from './engine/command.ts';
import { CommandError } from './flags.ts';
import { watchOutput } from './output.ts';
import { judge } from './records/judge.ts';
import { review } from './records/review.ts';
import { serve } from './serve.ts';
import { smoke } from './smoke.ts';

/** Each takes its arguments, and resolves to the exit code. With no command's name first, the server starts. */
const COMMANDS = new Map<string, (args: string[]) => Promise<number>>([
  ['judge', judge],
  ['review', review],
  ['engine', engine],
  ['backup', backup],
  ['restore', restore],
  // Loaded only when it is asked for, because its clients would slow every start of the server.
  ['redeliver', async (args) => (await import('./redeliver.ts')).redeliver(args)],
  ['smoke', (args) => smoke(args, console.log, process.env.TICTACTOE_CREATE_KEY)],
]);

watchOutput();

const args = process.argv.slice(2);
try {
  const command = COMMANDS.get(args[0] ?? '');
  process.exitCode = await (command ? command(args.slice(1)) : serve(args));
} catch (error) {
  if (!(error instanceof CommandError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
