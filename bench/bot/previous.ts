// The match against the previous release. It is long, so several processes share its openings.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rowOf, timesOf } from './match.ts';
import { freshOpenings } from './openings.ts';

const GOMOKU = { size: 15, inARow: 5, exact: false };
const OPENINGS = 500;
const PROGRESS = 50;

export async function againstPrevious(level, processes) {
  const waiting = freshOpenings(GOMOKU, OPENINGS);
  const pairs = [];
  const takeTurns = async () => {
    const child = fork(new URL('previous-player.ts', import.meta.url));
    child.on('exit', (code) => {
      if (code !== 0) throw new Error('A process that played in the match has failed.');
    });
    await once(child, 'message');
    while (waiting.length > 0) {
      child.send({ level, board: GOMOKU, opening: waiting.shift() });
      const [pair] = await once(child, 'message');
      if (pairs.push(pair) % PROGRESS === 0)
        console.error(`${level}, ${2 * pairs.length} games:`, JSON.stringify(rowOf(pairs)));
    }
    child.disconnect();
  };
  await Promise.all(Array.from({ length: processes }, takeTurns));
  return {
    [`${level} against the previous ${level}`]: rowOf(pairs),
    [`the previous ${level} in those games`]: timesOf(pairs.flatMap(({ theirReplies }) => theirReplies)),
  };
}
