// What the functions take from the variables that their stack sets.
import { fromEnv } from '@aws-sdk/credential-provider-env';
import { newMeter } from '../budget/meter.ts';
import { connect, onDynamo } from '../store/dynamodb.ts';
import type { OpenTable } from '../store/table.ts';

export function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}

/** The table that a variable names. The SDK reads the region and the endpoint itself. */
export function tableIn(variable: string): OpenTable {
  // SAM hands the function the user's real credentials.
  if (process.env.AWS_SAM_LOCAL && !process.env.AWS_ENDPOINT_URL_DYNAMODB) {
    throw new Error('AWS_ENDPOINT_URL_DYNAMODB is not set, so SAM would reach your real account. Use "npm run sam".');
  }
  // Lambda always puts the credentials there, and the SDK's search for others would lengthen a cold start.
  const dynamo = connect(required(variable), { credentials: fromEnv() });
  meter.countUnitsOf(dynamo.client);
  return onDynamo(dynamo);
}

const { SERVICE_NAME: service = 'tictactoe', DEPLOYMENT_NAME: deployment = service } = process.env;

export const memoryMb = Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? 512);

// Lambda would wrap a line from `console` in one of its own, where CloudWatch would not find the metrics.
export const meter = newMeter({ service, deployment, memoryMb, write: (line) => process.stdout.write(line) });

export const { report } = meter;
