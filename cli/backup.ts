import { DynamoDBClient, ResourceNotFoundException } from '@aws-sdk/client-dynamodb';
import { keepSecondsOf } from '../core/contract/keep-days.ts';
import type { Dynamo } from '../lambdas/store/dynamodb.ts';
import { backUpFolder, restoreFolder } from '../local/backup/folder.ts';
import { backUpTable, restoreTable } from '../local/backup/table.ts';
import { isLoopback, openLocalTable, withoutVersionWarning } from '../local/dynamodb/connect.ts';
import { checkOptions } from '../local/options.ts';
import { reasonOf } from '../local/sqlite/data-folder.ts';
import { CommandError, parseFlags } from './flags.ts';
import { DEFAULT_DATA } from './serve.ts';

const HELP = `Copies the games of a local server, or of a table, into one file, and back.

Usage: serverless-tictactoe backup FILE [flags]   (works while the server runs)
       serverless-tictactoe restore FILE [flags]  (needs the server stopped, or an empty table)

  --data DIR      the server's folder (default ${DEFAULT_DATA})
  --table NAME    a DynamoDB table instead, with your usual AWS credentials and region
  --endpoint URL  a table of this DynamoDB-compatible engine instead
  --keep-days N   with restore: keep the expiries of games that an earlier release or a table had
  --help          show this text`;

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  data: { type: 'string' },
  table: { type: 'string' },
  endpoint: { type: 'string' },
  'keep-days': { type: 'string' },
} as const;

const NAMED_ITEMS = 20;

/** A whole table is copied, perhaps over a slow line and to a table that throttles. */
const PATIENT = {
  maxAttempts: 10,
  requestHandler: { connectionTimeout: 10_000, requestTimeout: 60_000, throwOnRequestTimeout: true },
};

interface Place {
  readonly data: string;
  /** Unless the games are in `data`. */
  readonly openTable?: (create: boolean) => Promise<Dynamo>;
  readonly name: string;
}

/** `work` resolves to the exit code. */
function command(name: string, work: (file: string, place: Place, keepDays?: string) => Promise<number>) {
  return async (args: string[]): Promise<number> => {
    const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true }, `See: ${name} --help`);
    const { help, data, table, endpoint, 'keep-days': keepDays } = values;
    const [file, ...others] = positionals;
    if (help) {
      console.log(HELP);
      return 0;
    }
    if (!file || others.length > 0) throw new CommandError(`Name one file, as in: ${name} games.backup`);
    if (data !== undefined && (table ?? endpoint) !== undefined) {
      throw new CommandError('Give --data or a table, not both. The file is what moves games between the two.');
    }
    if (table === '') throw new CommandError("--table must be a table's name.");
    // Exiting removes the draft, which the signal itself would leave behind.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
    try {
      checkOptions({ data, endpoint, keepDays }, { prefix: '--' });
      return await work(file, placeOf(data, table, endpoint), keepDays);
    } catch (error) {
      const isMissing = error instanceof ResourceNotFoundException;
      const reason = isMissing ? `There is no table ${table} in this account and region.` : reasonOf(error);
      throw new CommandError(`The ${name} failed: ${reason}`);
    }
  };
}

function placeOf(data = DEFAULT_DATA, tableName?: string, endpoint?: string): Place {
  const name = tableName ? `the table ${tableName}` : 'the table';
  if (endpoint) {
    const openTable = (create: boolean) =>
      openLocalTable(endpoint, { tableName, create: create && isLoopback(endpoint) });
    return { data, name, openTable };
  }
  if (!tableName) return { data, name: data };
  const client = withoutVersionWarning(() => new DynamoDBClient(PATIENT));
  return { data, name, openTable: async () => ({ client, tableName }) };
}

export const backup = command('backup', async (target, { data, openTable }, keepDays) => {
  if (keepDays !== undefined) throw new Error('--keep-days is for restore. A backup has the expiries as they are.');
  const { file, count, damaged } = await (openTable
    ? backUpTable(await openTable(false), target)
    : backUpFolder(data, target));
  if (damaged.length === 0) {
    console.log(`Wrote ${file}. Items checked: ${count}.`);
    return 0;
  }
  for (const { pk, sk } of damaged.slice(0, NAMED_ITEMS))
    console.error(`This item is damaged: ${JSON.stringify({ pk, sk })}`);
  console.error(`Items left out: ${damaged.length}. The other ${count} are in ${file}, and ${target} was not written.`);
  return 1;
});

export const restore = command('restore', async (file, { data, openTable, name }, keepDays) => {
  const restoring = { keepsExpiry: keepSecondsOf(keepDays) !== undefined };
  const { kept, lifted } = await (openTable
    ? restoreTable(() => openTable(true), file, restoring)
    : restoreFolder(data, file, restoring));
  console.log(`Restored ${file} into ${name}.${kept ? ` What it replaced is in ${kept}.` : ''}`);
  if (lifted > 0) console.log(`Games that no longer expire: ${lifted}. With --keep-days, they would.`);
  return 0;
});
