// The table on DynamoDB. Nothing else in the functions knows the SDK's commands or expressions.
import {
  type AttributeValue,
  BatchGetItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  DynamoDBServiceException,
  GetItemCommand,
  PutItemCommand,
  type PutItemCommandInput,
  QueryCommand,
  UpdateItemCommand,
} from '@aws-sdk/client-dynamodb';
import {
  type Condition,
  type Item,
  type Key,
  type Member,
  type OpenTable,
  UnavailableError,
  type Value,
} from './table.ts';

/** The table's shape, for the CDK and for local engines alike. Both keys are strings. */
export const TABLE = { partitionKey: 'pk', sortKey: 'sk', timeToLive: 'ttl' } as const;

/** How long all the DynamoDB calls of one request may take together. A function's own time limit must be well above it. */
export const REQUEST_TIME_LIMIT_MS = 5000;

/**
 * A connection can die unnoticed while Lambda has the process frozen, and the SDK would spend every attempt on another
 * dead one. With an idle limit, the thaw's first turn of the timers drops them all, so at most one attempt is lost.
 */
const IDLE = { timeout: 30_000 } as const;
export const AGENTS = { httpAgent: IDLE, httpsAgent: IDLE } as const;

/** The SDK has no time limits of its own, and without `throwOnRequestTimeout` it only warns when one passes. */
export const CLIENT_LIMITS = {
  maxAttempts: 3,
  requestHandler: { connectionTimeout: 1000, requestTimeout: 2000, throwOnRequestTimeout: true, ...AGENTS },
} as const;

const THROTTLED = ['ProvisionedThroughputExceededException', 'ThrottlingException', 'RequestLimitExceeded'];

type Attributes = Record<string, AttributeValue>;
type Expression = Pick<
  PutItemCommandInput,
  'ConditionExpression' | 'ExpressionAttributeNames' | 'ExpressionAttributeValues'
>;

/** A table, and the client that reaches it. */
export interface Dynamo {
  readonly client: DynamoDBClient;
  readonly tableName: string;
}

export function connect(tableName: string, config: DynamoDBClientConfig = {}): Dynamo {
  // Otherwise the SDK builds its chain of middleware anew for every call.
  return { client: new DynamoDBClient({ ...CLIENT_LIMITS, cacheMiddleware: true, ...config }), tableName };
}

export function onDynamo({ client, tableName: TableName }: Dynamo): OpenTable {
  return () => {
    let deadline = performance.now() + REQUEST_TIME_LIMIT_MS;
    const inTime = <Output>(call: () => Promise<Output>): Promise<Output> => within(deadline - performance.now(), call);
    return {
      addTime(ms) {
        deadline += ms;
      },

      async get(key) {
        const command = new GetItemCommand({ TableName, Key: toKey(key), ConsistentRead: true });
        const { Item } = await inTime(() => client.send(command)).catch(rethrow);
        return Item && fromAttributes(Item);
      },

      async getEach(keys) {
        const items: Item[] = [];
        // A partial answer holds at least one key, and a batch that gets none is throttled, so the SDK backs off.
        for (let Keys: Attributes[] | undefined = keys.map(toKey); Keys?.length; ) {
          const command: BatchGetItemCommand = new BatchGetItemCommand({
            RequestItems: { [TableName]: { Keys, ConsistentRead: true } },
          });
          const { Responses, UnprocessedKeys } = await inTime(() => client.send(command)).catch(rethrow);
          items.push(...(Responses?.[TableName] ?? []).map(fromAttributes));
          Keys = UnprocessedKeys?.[TableName]?.Keys;
        }
        return keys.map(({ pk, sk }) => items.find((item) => item.pk === pk && item.sk === sk));
      },

      async getRange(pk, first, last, slice) {
        const items: Item[] = [];
        let ExclusiveStartKey: Attributes | undefined;
        do {
          const command = new QueryCommand({
            TableName,
            KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
            ExpressionAttributeValues: toAttributes({ ':pk': pk, ':first': first, ':last': last }),
            ConsistentRead: true,
            ExclusiveStartKey,
            ...(slice && { ScanIndexForward: slice.fromFirst ?? false, Limit: slice.limit - items.length }),
          });
          const { Items = [], LastEvaluatedKey } = await inTime(() => client.send(command)).catch(rethrow);
          items.push(...Items.map(fromAttributes));
          ExclusiveStartKey = LastEvaluatedKey;
        } while (ExclusiveStartKey && items.length !== slice?.limit);
        return items;
      },

      put(item, condition) {
        const input = { TableName, Item: toAttributes(item), ...(condition && toExpression(condition)) };
        return wasMade(inTime(() => client.send(new PutItemCommand(input))));
      },

      async delete(key) {
        await inTime(() => client.send(new DeleteItemCommand({ TableName, Key: toKey(key) }))).catch(rethrow);
      },

      addMember(key, member, { ttl, limit: most }) {
        const hasRoom = 'attribute_not_exists(members) OR size(members) < :most';
        const command = new UpdateItemCommand({
          TableName,
          Key: toKey(key),
          UpdateExpression: `ADD members :members${ttl === null ? '' : ' SET #ttl = :ttl'}`,
          ConditionExpression: most === undefined ? undefined : `${hasRoom} OR ${HAS_MEMBER}`,
          ExpressionAttributeNames: ttl === null ? undefined : { '#ttl': TABLE.timeToLive },
          ExpressionAttributeValues: toAttributes({
            ':members': [member],
            ':ttl': ttl,
            ...(most !== undefined && { ':most': most, ':member': member }),
          }),
        });
        return wasMade(inTime(() => client.send(command)));
      },

      async removeMember(key, member) {
        const command = new UpdateItemCommand({
          TableName,
          Key: toKey(key),
          UpdateExpression: 'DELETE members :members',
          // Without it, removing from a missing set would create an item that never expires.
          ConditionExpression: HAS_MEMBER,
          ExpressionAttributeValues: toAttributes({ ':members': [member], ':member': member }),
        });
        await wasMade(inTime(() => client.send(command)));
      },
    };
  };
}

/** Stops waiting, but aborts nothing: an abort signal slows every call, and every write is safe to land late. */
function within<Output>(ms: number, call: () => Promise<Output>): Promise<Output> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error(`The request has had its ${REQUEST_TIME_LIMIT_MS} ms.`));
    if (ms <= 0) return giveUp();
    const timer = setTimeout(giveUp, ms);
    call()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

const HAS_MEMBER = 'contains(members, :member)';
const IS_ABSENT = 'attribute_not_exists(pk)';

function toExpression(condition: Condition): Expression {
  switch (condition.is) {
    case 'absent':
      return { ConditionExpression: IS_ABSENT };
    case 'equal': {
      const entries = Object.entries(condition.values);
      return {
        ConditionExpression: entries.map(([name]) => `#${name} = :${name}`).join(' AND '),
        ExpressionAttributeNames: Object.fromEntries(entries.map(([name]) => [`#${name}`, name])),
        ExpressionAttributeValues: Object.fromEntries(entries.map(([name, value]) => [`:${name}`, toAttribute(value)])),
      };
    }
    case 'absent_or_below':
      return {
        ConditionExpression: `${IS_ABSENT} OR #attribute < :value`,
        ExpressionAttributeNames: { '#attribute': condition.attribute },
        ExpressionAttributeValues: { ':value': toAttribute(condition.value) },
      };
  }
}

const toKey = ({ pk, sk }: Key): Attributes => ({ pk: { S: pk }, sk: { S: sk } });

export function toAttributes(values: Readonly<Record<string, Value>>): Attributes {
  const attributes: Attributes = {};
  for (const name in values) {
    const value = values[name] ?? null;
    if (value !== null) attributes[name] = toAttribute(value);
  }
  return attributes;
}

function toAttribute(value: NonNullable<Value>): AttributeValue {
  if (typeof value === 'string') return { S: value };
  if (typeof value === 'number') return { N: String(value) };
  if (value instanceof Uint8Array) return { B: value };
  return typeof value[0] === 'number' ? { NS: value.map(String) } : { SS: value.map(String) };
}

/** An attribute as the SDK gives it, or as a stream's record does, which has bytes in base64. */
interface Typed {
  readonly S?: string;
  readonly N?: string;
  readonly B?: Uint8Array | string;
  readonly NS?: readonly string[];
  readonly SS?: readonly string[];
}

export function fromAttributes(attributes: Readonly<Record<string, Typed>>): Item {
  const values: Record<string, Value> = {};
  for (const [name, attribute] of Object.entries(attributes)) values[name] = fromAttribute(attribute);
  return { ...values, pk: String(values.pk), sk: String(values.sk) };
}

function fromAttribute({ S, N, B, NS, SS }: Typed): Value {
  if (N !== undefined) return Number(N);
  if (typeof B === 'string') return Buffer.from(B, 'base64');
  const members: readonly Member[] | undefined = SS ?? NS?.map(Number);
  return S ?? B ?? members ?? null;
}

function wasMade(write: Promise<unknown>): Promise<boolean> {
  return write.then(
    () => true,
    (error: unknown) => (error instanceof ConditionalCheckFailedException ? false : rethrow(error)),
  );
}

/** A missing table or permission is our fault, and waiting won't mend it. Every other failure may pass. */
function rethrow(error: unknown): never {
  const status =
    error instanceof DynamoDBServiceException && !THROTTLED.includes(error.name) && error.$metadata.httpStatusCode;
  if (status && status < 500) throw error;
  throw new UnavailableError('DynamoDB did not complete a call.', { cause: error });
}
