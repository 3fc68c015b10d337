// The work is done by a function of the events stack, so whoever runs this needs no access to the queue, bus or bucket.
import { CloudFormationClient, paginateListStackResources } from '@aws-sdk/client-cloudformation';
import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import * as v from 'valibot';
import { Redelivery } from '../lambdas/events/redeliver.ts';
import { CommandError, parseFlags } from './flags.ts';

const HELP = `Sends the dead letters of a deployment on AWS again. It uses your usual AWS credentials and region.

Usage: serverless-tictactoe redeliver [flags]    (in a checkout: npm run redeliver -- [flags])

  --stack NAME  the stack that has the events (default TicTacToeEvents)
  --help        show this text`;

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  stack: { type: 'string', default: 'TicTacToeEvents' },
} as const;

/** The logical id, in this project's stack or in someone's own. */
const FUNCTION_ID = /RedeliverFunction[\dA-F]{8}$/;

export async function redeliver(args: string[]): Promise<number> {
  const { help, stack } = parseFlags({ args, options: FLAGS }, 'See: redeliver --help').values;
  if (help) {
    console.log(HELP);
    return 0;
  }
  const names = await functionsIn(stack).catch(explain);
  if (names.length === 0) {
    throw new CommandError(`${stack} has no function to redeliver with. Name the events stack, and deploy it first.`);
  }
  const results = await Promise.all(names.map(emptyWith)).catch(explain);
  const sent = results.reduce((sum, each) => sum + each.sent, 0);
  const left = results.reduce((sum, each) => sum + each.left, 0);
  console.log(`Dead letters sent again: ${sent}. Left in the queue: ${left}.`);
  if (left > 0) console.error(`The log of ${names.join(' or ')} says why. Letters that came meanwhile are left too.`);
  return left > 0 ? 1 : 0;
}

async function functionsIn(StackName: string): Promise<string[]> {
  const names = [];
  for await (const page of paginateListStackResources({ client: new CloudFormationClient() }, { StackName })) {
    for (const { LogicalResourceId = '', PhysicalResourceId } of page.StackResourceSummaries ?? []) {
      if (FUNCTION_ID.test(LogicalResourceId) && PhysicalResourceId) names.push(PhysicalResourceId);
    }
  }
  return names;
}

/** Calls the function until it has seen every letter, or gets no further. */
async function emptyWith(FunctionName: string): Promise<Redelivery> {
  const { Payload, FunctionError } = await new LambdaClient().send(new InvokeCommand({ FunctionName }));
  if (FunctionError) throw new Error(`${FunctionName} failed. Look at its log.`);
  const result = v.parse(Redelivery, JSON.parse(Payload?.transformToString() ?? ''));
  // A letter that is left may be one that has just come back, so going on could send the same events for ever.
  if (result.isDone || result.left > 0) return result;
  const rest = await emptyWith(FunctionName);
  return { ...rest, sent: result.sent + rest.sent };
}

function explain(error: unknown): never {
  throw new CommandError(`Could not redeliver: ${error instanceof Error ? error.message || error.name : error}`);
}
