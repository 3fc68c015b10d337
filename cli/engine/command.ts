import { createInterface } from 'node:readline';
import { parseFlags } from '../flags.ts';
import { Engine } from './protocol.ts';

const HELP = `Plays gomoku for a tournament manager such as Piskvork, through Gomocup's protocol on standard input and output.

Usage: serverless-tictactoe engine
   or: pbrain-serverless-tictactoe

It plays boards from 5×5 to 32×32, with five or more in a row (rule 0) or exactly five (rule 1).
To try it, type START 15, then BEGIN or TURN 7,7, and END to stop.`;

export async function engine(args: string[]): Promise<number> {
  const { values } = parseFlags({ args, options: { help: { type: 'boolean', short: 'h' } } }, 'See: engine --help');
  if (values.help) console.log(HELP);
  else await play();
  return 0;
}

/** Answers standard input until it ends, or says `END`. */
export async function play(): Promise<void> {
  const player = new Engine();
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.trim().toUpperCase() === 'END') break;
    const answer = player.answerTo(line);
    if (answer) console.log(answer);
  }
  // A manager may keep its end of the pipe open.
  process.stdin.destroy();
}
