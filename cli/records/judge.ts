import { parseFlags } from '../flags.ts';
import { printRecords, RECORD_FLAGS, RECORD_HELP } from './input.ts';

const HELP = `Prints each record's verdict: A or B if the first or the second player won, Draw, or Pending.

Usage: serverless-tictactoe judge FILE [flags]

${RECORD_HELP}
  --help        show this text`;

/** Verdicts come so fast that to write each by itself would take most of the time. */
const BATCH_SIZE = 16_384;

export async function judge(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags(
    { args, options: RECORD_FLAGS, allowPositionals: true },
    'See: judge --help',
  );
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  return printRecords(positionals, values, BATCH_SIZE, (record) =>
    values.json ? JSON.stringify(record) : `${record.verdict}\n`,
  );
}
