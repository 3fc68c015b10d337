// How early `review` proves a win, and at what cost. docs/how-it-works/bot.md has the method and the figures.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { judge, review } from '../core/index.ts';
import { readRecords } from '../core/records/index.ts';
import { HARD_GAMES } from './hard-games.ts';

const TARGETS = { moves: 15, medianSeconds: 5, slowestSeconds: 30, megabytes: 256 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { effort: { type: 'string', default: 'normal' }, size: { type: 'string' }, exact: { type: 'boolean' } },
});

/** Besides records, it takes a JSON list of `{ size, rule, moves }`, where the rule "standard" is exactly five. */
function gamesIn(file) {
  const text = readFileSync(file, 'utf8');
  if (!/^\s*\[\s*\{.*"rule"/s.test(text)) return readRecords(text, { exact: values.exact });
  return JSON.parse(text).map(({ size, rule, moves }) => ({ size, inARow: 5, exact: rule === 'standard', moves }));
}

function measure(name, { size, inARow, exact, moves }) {
  const winner = judge(moves, { size, inARow, exact }).winners.at(-1);
  const start = process.cpuUsage();
  const { outlooks, mistakes, cutShort } = review(moves, { size, inARow, exact, effort: values.effort });
  const { user, system } = process.cpuUsage(start);
  const seconds = (user + system) / 1e6;
  const proved = winner ? moves.length - 1 - outlooks.findLastIndex((outlook) => outlook !== winner) : undefined;
  const notes = [
    `${size}×${size}, ${moves.length} moves, ${seconds.toFixed(1)} s, ${mistakes.length} mistakes`,
    winner && `proved ${proved} moves before the end`,
    cutShort && 'cut short',
  ];
  console.log(`${name}: ${notes.filter(Boolean).join(', ')}`);
  return { proved, seconds, cutShort };
}

// With no file, it takes the hard games. They are held only to the limits, because they are not played to be won.
const isHard = positionals.length === 0;
const rows = isHard
  ? Object.entries(HARD_GAMES).map(([name, make]) => measure(name, make()))
  : positionals
      .flatMap(gamesIn)
      .filter(({ size }) => size === Number(values.size ?? size))
      .map((game, index) => measure(`Game ${index + 1}`, game));

const seconds = rows.map((row) => row.seconds).sort((a, b) => a - b);
const proved = rows.flatMap((row) => row.proved ?? []);
const round = (number) => Number(number.toFixed(2));
const figures = {
  games: rows.length,
  cutShort: rows.filter((row) => row.cutShort).length,
  slowestSeconds: round(seconds.at(-1)),
  megabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  ...(!isHard && {
    won: proved.length,
    moves: round(proved.reduce((sum, moves) => sum + moves, 0) / proved.length),
    medianSeconds: round(seconds[seconds.length >> 1]),
  }),
};
console.table([figures]);
const isOver = ['medianSeconds', 'slowestSeconds', 'megabytes'].some((name) => figures[name] > TARGETS[name]);
if (isOver || figures.moves < TARGETS.moves) {
  console.error(`A target was missed: ${JSON.stringify(TARGETS)}`);
  process.exitCode = 1;
}
