// The table on a DynamoDB-compatible engine that is not AWS.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateTableCommand,
  DescribeTableCommand,
  ResourceInUseException,
  ResourceNotFoundException,
} from '@aws-sdk/client-dynamodb';
import { connect, type Dynamo, TABLE } from '../../lambdas/store/dynamodb.ts';
import { StartError, withoutCredentials } from '../options.ts';

export const LOCAL_TABLE_NAME = 'tictactoe';

const READY_WITHIN_MS = 10_000;
const NO_VERSION_WARNING = 'AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED';

/** Every setting that could lead to AWS is fixed here, so no profile or variable can point this client at an account. */
export const connectLocally = (endpoint: string, tableName = LOCAL_TABLE_NAME): Dynamo =>
  withoutVersionWarning(() =>
    connect(tableName, {
      endpoint,
      region: 'us-east-1',
      credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
      defaultsMode: 'standard',
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
    }),
  );

/** A new client warns of future releases of the SDK, which would bury the command's own few lines. */
export function withoutVersionWarning<Client>(make: () => Client): Client {
  const before = process.env[NO_VERSION_WARNING];
  process.env[NO_VERSION_WARNING] = 'true';
  const client = make();
  // The environment may be that of a program that hosts the server.
  if (before === undefined) delete process.env[NO_VERSION_WARNING];
  else process.env[NO_VERSION_WARNING] = before;
  return client;
}

export function isLoopback(endpoint: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(endpoint).hostname);
}

export interface LocalTable extends Dynamo {
  close(): Promise<void>;
}

/** The table of an engine in another process. It is created if it is missing and `create` allows it. */
export async function openLocalTable(
  endpoint: string,
  { tableName = LOCAL_TABLE_NAME, create = true } = {},
): Promise<LocalTable> {
  const dynamo = connectLocally(endpoint, tableName);
  try {
    await prepareTable(dynamo, create);
    return { ...dynamo, close: async () => dynamo.client.destroy() };
  } catch (error) {
    dynamo.client.destroy();
    const shown = withoutCredentials(endpoint);
    if (error instanceof ResourceNotFoundException) {
      throw new StartError(
        `${shown} has no table "${tableName}". Create it there, with the string keys "pk" and "sk".`,
      );
    }
    const [cause] = String(error).split('\n');
    throw new StartError(`No DynamoDB engine answers at ${shown} (${cause}). Start it, or leave out --endpoint.`);
  }
}

async function prepareTable(dynamo: Dynamo, create: boolean): Promise<void> {
  const abortSignal = AbortSignal.timeout(READY_WITHIN_MS);
  if (create) await createTable(dynamo, abortSignal);
  const describe = new DescribeTableCommand({ TableName: dynamo.tableName });
  while ((await dynamo.client.send(describe, { abortSignal })).Table?.TableStatus === 'CREATING') {
    await sleep(10, undefined, { signal: abortSignal });
  }
}

async function createTable({ client, tableName }: Dynamo, abortSignal: AbortSignal): Promise<void> {
  const command = new CreateTableCommand({
    TableName: tableName,
    BillingMode: 'PAY_PER_REQUEST',
    KeySchema: [
      { AttributeName: TABLE.partitionKey, KeyType: 'HASH' },
      { AttributeName: TABLE.sortKey, KeyType: 'RANGE' },
    ],
    AttributeDefinitions: [TABLE.partitionKey, TABLE.sortKey].map((AttributeName) => ({
      AttributeName,
      AttributeType: 'S',
    })),
  });
  await client.send(command, { abortSignal }).catch((error: unknown) => {
    if (!(error instanceof ResourceInUseException)) throw error;
  });
}
