import { isEffort } from '../../core/bot/effort.ts';
import { review as reviewMoves } from '../../core/review/review.ts';
import { CommandError, parseFlags } from '../flags.ts';
import { printRecords, RECORD_FLAGS, RECORD_HELP } from './input.ts';
import { reportOf } from './report.ts';

const HELP = `Shows each record's board, and says which moves lost the game or missed a win.

Usage: serverless-tictactoe review FILE [flags]

${RECORD_HELP}
  --effort E    quick, normal or deep (default normal)
  --help        show this text`;

const FLAGS = { ...RECORD_FLAGS, effort: { type: 'string', default: 'normal' } } as const;

export async function review(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true }, 'See: review --help');
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  const effort = values.effort.trim().toLowerCase();
  if (!isEffort(effort)) throw new CommandError('--effort must be quick, normal or deep.');
  return printRecords(positionals, values, 0, (record, number) => {
    const { size, inARow, exact, moves } = record;
    const onProgress = (done: number, total: number): void =>
      progress(`Record ${number}: position ${done} of ${total}`);
    const reviewed = { ...record, ...reviewMoves(moves, { size, inARow, exact, effort, onProgress }) };
    progress('');
    if (values.json) return JSON.stringify(reviewed);
    return `${reportOf(reviewed, number, process.stdout.isTTY && process.stdout.hasColors())}\n`;
  });
}

/** Replaces the terminal's current line. */
function progress(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
  process.stderr.write(text);
}
