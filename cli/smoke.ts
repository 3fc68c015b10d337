import { CommandError, parseFlags } from './flags.ts';
import { CHECKS } from './smoke/checks.ts';
import { Fault, reasonOf, type Target, Throttled } from './smoke/deployment.ts';

const HELP = `Plays through a deployment, and says what works. It leaves a few games there.

Usage: serverless-tictactoe smoke URL [flags]    (in a checkout: npm run smoke -- URL [flags])

  --push       fail if push is not deployed
  --timeout S  the seconds that one request, or one push, may take (default 60)
  --help       show this text

If the deployment has a create key, put it in TICTACTOE_CREATE_KEY.`;

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  push: { type: 'boolean' },
  timeout: { type: 'string', default: '60' },
} as const;

/** Prints a line for each check, and resolves to the exit code. */
export async function smoke(args: string[], print: (line: string) => void, createKey?: string): Promise<number> {
  const target = targetOf(args);
  if (!target) {
    print(HELP);
    return 0;
  }
  const failed = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      const absent = await check({ ...target, createKey: createKey?.trim() });
      print(absent ? `absent  ${name}: ${absent}` : `ok      ${name}`);
    } catch (error) {
      failed.push(name);
      print(
        `FAILED  ${name}: ${error instanceof Fault ? error.message : `An answer made no sense: ${reasonOf(error)}.`}`,
      );
      // Every other check would wait as long, for the same answer.
      if (error instanceof Throttled) break;
    }
  }
  print(failed.length > 0 ? `Failed at ${target.url}: ${failed.join(', ')}.` : `${target.url} works.`);
  return failed.length > 0 ? 1 : 0;
}

function targetOf(args: string[]): Target | undefined {
  const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true }, 'See: smoke --help');
  if (values.help) return undefined;
  const [given = '', ...more] = positionals;
  if (more.length > 0 || !/^https?:\/\//i.test(given) || !URL.canParse(given)) {
    throw new CommandError('Give one URL, with http:// or https://, as in: smoke http://127.0.0.1:3000');
  }
  const seconds = Number(values.timeout);
  if (!(seconds > 0 && seconds <= 3600)) {
    throw new CommandError(`--timeout must be above 0 and at most 3600 seconds, not "${values.timeout}".`);
  }
  const { origin, pathname } = new URL(given);
  const url = origin + pathname.replace(/(\/v1)?\/*$/, '');
  return { url, needsPush: values.push ?? false, patienceMs: Math.ceil(1000 * seconds) };
}
