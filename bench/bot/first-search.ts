// The first search of `best` in a new process, which runs while the JIT compiler is still at work.
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { checkOut } from '../../scripts/previous-release.ts';
import { median } from '../figures.ts';

const ROUNDS = 15;

/** A program that prints the processor time of one reply, the compiler's included. */
async function programIn(resolveDir) {
  const contents = `import { chooseMove } from './core/bot/choose-move.ts';
    const moves = [[7, 7], [6, 8], [8, 9], [9, 6]].map(([row, col]) => ({ row, col }));
    const start = process.cpuUsage();
    chooseMove({ size: 15, inARow: 5, exact: false }, moves, 'best', 1);
    const { user, system } = process.cpuUsage(start);
    console.log((user + system) / 1000);`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
  return outputFiles[0].text;
}

export async function firstSearch() {
  const programs = [await programIn(process.cwd()), await programIn(checkOut())];
  const rounds = Array.from({ length: ROUNDS }, () =>
    programs.map((input) => Number(execFileSync(process.execPath, { input }))),
  );
  const [ours, theirs] = programs.map((_, at) => median(rounds.map((round) => round[at])));
  const ratio = Number((ours / theirs).toFixed(2));
  return { 'first search': { 'median ms': Math.round(ours), 'previous ms': Math.round(theirs), '÷ previous': ratio } };
}
