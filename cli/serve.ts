import * as v from 'valibot';
import { KeepDays } from '../core/contract/keep-days.ts';
import { PUBLIC_ID } from '../core/contract/limits.ts';
import { checkOptions, type ServerOptions, StartError } from '../local/options.ts';
import { startServer } from '../local/server.ts';
import manifest from '../package.json' with { type: 'json' };
import { CommandError, parseFlags } from './flags.ts';

export const DEFAULT_DATA = '.tictactoe';

export const HELP = `Runs the tic-tac-toe API and its web page on this machine. It needs no AWS account.

Usage: serverless-tictactoe [flags]    (in a checkout: npm start -- [flags])
       serverless-tictactoe COMMAND    (each has its own --help)

Commands:
  judge FILE             say who won each game in a file of records
  review FILE            say which moves lost those games
  engine                 play in a gomoku tournament, through Gomocup's protocol
  backup FILE            copy the games of the server, or of a table, into one file
  restore FILE           put a backup in their place
  smoke URL              check a deployment
  redeliver              send the dead letters of a deployment on AWS again

Flags:
  --port N               the port to listen on; 0 picks a free one (default 3000)
  --host H               the address to listen on (default 127.0.0.1)
  --data DIR             the folder in which games survive a restart (default ${DEFAULT_DATA})
  --keep-days N          how long games and results are kept: days, or forever (default forever)
  --endpoint URL         keep games in this DynamoDB-compatible engine instead
  --create-key-hash HEX  the SHA-256 of a secret that new games, hints and claims of leagues then need
  --operator ID          the user who may run every league, and list and erase every user
  --webhook URL          post each event there, with the secret in TICTACTOE_WEBHOOK_SECRET
  --redeliver            at the start, post again the events that the webhook did not take
  --version              show the version
  --help                 show this text`;

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  port: { type: 'string', default: '3000' },
  host: { type: 'string', default: '127.0.0.1' },
  data: { type: 'string' },
  'keep-days': { type: 'string' },
  endpoint: { type: 'string' },
  webhook: { type: 'string' },
  redeliver: { type: 'boolean' },
  'create-key-hash': { type: 'string' },
  operator: { type: 'string' },
} as const;

const ADVICE = 'See --help; with npm, flags go after "--", as in: npm start -- --port 3001';

type Flags = Omit<ReturnType<typeof parseFlags<{ options: typeof FLAGS }>>['values'], 'help' | 'version'>;

/** Resolves once the server listens. It then runs until a signal ends it. */
export async function serve(args: string[]): Promise<number> {
  const { help, version, ...flags } = parseFlags({ args: withOperatorJoined(args), options: FLAGS }, ADVICE).values;
  if (help || version) {
    console.log(help ? HELP : manifest.version);
    return 0;
  }
  try {
    const { url, close } = await startServer(serverOptionsOf(flags));
    closeOnSignal(close);
    console.log(`listening on ${url}\nOpen it in a browser to play, or try:\n  curl -X POST ${url}/v1/games`);
    return 0;
  } catch (error) {
    throw error instanceof StartError ? new CommandError(error.message) : error;
  }
}

/** An id may start with "-", and Node takes such a value only after "=". */
function withOperatorJoined(args: string[]): string[] {
  const at = args.findIndex((arg, index) => arg === '--operator' && PUBLIC_ID.test(args[index + 1] ?? ''));
  return at < 0 ? args : args.toSpliced(at, 2, `--operator=${args[at + 1]}`);
}

/** Under npm, one Ctrl-C arrives twice within this time. */
const ECHO_MS = 500;
const PARENT_CHECK_MS = 200;

/** A second signal doesn't wait for the requests under way. Whatever was confirmed is on the disk already. */
function closeOnSignal(close: () => Promise<void>): void {
  let firstAt: number | undefined;
  function stop(): void {
    if (firstAt !== undefined) return;
    firstAt = performance.now();
    close().catch((error: Error) => {
      console.error(error.message);
      process.exitCode = 1;
    });
  }
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => (firstAt && performance.now() - firstAt > ECHO_MS ? process.exit(1) : stop()));
  }

  // npm and npx pass a signal to their shell, which may die of it without passing it on. A script with "&" means to leave.
  const { ppid } = process;
  const script = process.env.npm_lifecycle_script ?? '';
  if (/serverless-tictactoe|dist\/bin\.js/.test(script) && !/(?<![&>])&(?![&>])/.test(script)) {
    setInterval(() => process.ppid !== ppid && stop(), PARENT_CHECK_MS).unref();
  }
}

const numberOr = (text: string): number | string => (/^\d+$/.test(text) ? Number(text) : text);

export function serverOptionsOf(flags: Flags): ServerOptions {
  const { port, data, 'create-key-hash': createKeyHash, 'keep-days': keep, ...rest } = flags;
  checkOptions({ ...rest, port: numberOr(port), data, createKeyHash, keepDays: keep }, { prefix: '--' });
  const keepDays = v.parse(v.optional(KeepDays), keep);
  const options = { ...rest, port: Number(port), createKeyHash, keepDays };
  if (rest.endpoint === undefined) return { ...options, data: data ?? DEFAULT_DATA };
  if (data !== undefined) console.error('--data is not used: with --endpoint, that engine keeps the games.');
  return options;
}
