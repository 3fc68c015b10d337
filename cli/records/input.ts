// What `judge` and `review` share: their flags, and reading the file.
import { createReadStream } from 'node:fs';
import { faultIn } from '../../core/records/fault.ts';
import { firstRecordsIn, MAX_RECORD_BYTES, recordsIn, TOO_LARGE } from '../../core/records/read.ts';
import { type GameRecord, RecordError } from '../../core/records/record.ts';
import { judge, type Verdict } from '../../core/rules/judge.ts';
import { CommandError } from '../flags.ts';
import { print } from '../output.ts';

export const RECORD_FLAGS = {
  help: { type: 'boolean', short: 'h' },
  size: { type: 'string' },
  'in-a-row': { type: 'string' },
  exact: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

export const RECORD_HELP = `FILE holds SGF, psq, JSON, or moves such as "h8 i9 j10" or "moves = [[0,0],[1,1]]".
Give - to read standard input. The first three flags supply what the file doesn't say.

  --size N      the board's side (default 15, or 3 for JSON)
  --in-a-row N  how many marks win (default 5, or the size for JSON)
  --exact       a longer run doesn't win
  --json        print a list of the records, as JSON`;

/** A file with more records is read a second time, one record after another, so that they are never all in memory. */
const MAX_KEPT = 10_000;

interface Flags {
  readonly size?: string;
  readonly 'in-a-row'?: string;
  readonly exact?: boolean;
  readonly json?: boolean;
}

export interface Judged extends GameRecord {
  readonly verdict: Verdict;
}

/**
 * Prints the `entryOf` each legal record, which with `--json` is an item of one list. Any other record gets a line on
 * standard error, and the status is 1.
 */
export async function printRecords(
  files: readonly string[],
  flags: Flags,
  batchSize: number,
  entryOf: (record: Judged, number: number) => string,
): Promise<number> {
  const [file] = files;
  if (!file || files.length > 1) throw new CommandError('Name one file, or - for standard input. See --help.');
  const source = file === '-' ? 'Standard input' : printable(file);
  const records = await recordsOf(file, source, flags);
  let status = 0;
  function* entries(): Generator<string> {
    let number = 0;
    for (const record of records) {
      const { size, inARow, exact, moves } = record;
      try {
        number++;
        yield entryOf(Object.assign(record, { verdict: judge(moves, { size, inARow, exact }).verdict }), number);
      } catch (error) {
        console.error(`${source}, record ${number}: ${faultIn(record, error)}`);
        status = 1;
      }
    }
  }
  await print(flags.json ? asList(entries()) : entries(), batchSize);
  return status;
}

function* asList(items: Iterable<string>): Generator<string> {
  let count = 0;
  yield '[';
  for (const item of items) yield count++ > 0 ? `,${item}` : item;
  yield ']\n';
}

/** Text from outside, with nothing that a terminal would obey. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '?');

function whole(flags: Flags, name: 'size' | 'in-a-row'): number | undefined {
  const text = flags[name]?.trim();
  if (text === undefined || /^\d+$/.test(text)) return text === undefined ? text : Number(text);
  throw new CommandError(`--${name} must be a whole number.`);
}

async function recordsOf(file: string, source: string, flags: Flags): Promise<Iterable<GameRecord>> {
  const options = { size: whole(flags, 'size'), inARow: whole(flags, 'in-a-row'), exact: flags.exact };
  try {
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_RECORD_BYTES) throw new RecordError(TOO_LARGE);
    }
    const text = Buffer.concat(chunks).toString();
    // A file that can't be read prints no records, so all of it is read before the first is printed.
    const first = firstRecordsIn(text, options, MAX_KEPT + 1);
    return first.length > MAX_KEPT ? recordsIn(text, options) : first;
  } catch (error) {
    if (!(error instanceof RecordError || (error instanceof Error && 'syscall' in error))) throw error;
    throw new CommandError(`${source}: ${printable(error.message)}`);
  }
}
