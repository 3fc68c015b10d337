import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';

/** The table's shape, for the CDK and for local engines alike. Both keys are strings. */
export const TABLE = { partitionKey: 'pk', sortKey: 'sk', timeToLive: 'ttl' } as const;

/** How long all the DynamoDB calls of one request may take together. A function's own time limit must be well above it. */
export const REQUEST_TIME_LIMIT_MS = 5000;

/** The SDK has no time limits of its own, and without `throwOnRequestTimeout` it only warns when one passes. */
const CLIENT_LIMITS = {
  maxAttempts: 3,
  requestHandler: { connectionTimeout: 1000, requestTimeout: 2000, throwOnRequestTimeout: true },
} as const;

export interface Connection {
  readonly client: DynamoDBClient;
  readonly tableName: string;
}

export function connect(tableName: string, config: DynamoDBClientConfig = {}): Connection {
  return { client: new DynamoDBClient({ ...CLIENT_LIMITS, ...config }), tableName };
}
