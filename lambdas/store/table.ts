import {
  type AttributeValue,
  BatchGetItemCommand,
  ConditionalCheckFailedException,
  DynamoDBServiceException,
  GetItemCommand,
  PutItemCommand,
  type PutItemCommandInput,
  QueryCommand,
  UpdateItemCommand,
} from '@aws-sdk/client-dynamodb';
import { type Connection, REQUEST_TIME_LIMIT_MS } from './connection.ts';
import { UnavailableError } from './errors.ts';

export type Item = Record<string, AttributeValue>;
export type Key = { readonly pk: { S: string }; readonly sk: { S: string } };

export type Condition = Pick<
  PutItemCommandInput,
  'ConditionExpression' | 'ExpressionAttributeNames' | 'ExpressionAttributeValues'
>;

/** The DynamoDB calls of one request. Every read is consistent and complete, and all calls share one time limit. */
export interface Table {
  get(key: Key): Promise<Item | undefined>;
  /** The items that exist, in any order. Not a snapshot. */
  getEach(keys: readonly Key[]): Promise<Item[]>;
  /** The items of one partition from `first` to `last`, in order. */
  getRange(first: Key, last: Key): Promise<Item[]>;
  /** False if the condition failed, perhaps against this very write: the SDK resends after a lost reply. */
  put(item: Item, condition?: Condition): Promise<boolean>;
  /** Adds a number to the set `members`, creating the item if need be. */
  addMember(key: Key, member: number, ttl: AttributeValue | undefined): Promise<void>;
}

export const keyOf = (pk: string, sk: string): Key => ({ pk: { S: pk }, sk: { S: sk } });

const THROTTLED = ['ProvisionedThroughputExceededException', 'ThrottlingException', 'RequestLimitExceeded'];

export function openTable({ client, tableName: TableName }: Connection): Table {
  const limit = { abortSignal: AbortSignal.timeout(REQUEST_TIME_LIMIT_MS) };
  return {
    async get(Key) {
      return (await client.send(new GetItemCommand({ TableName, Key, ConsistentRead: true }), limit).catch(rethrow))
        .Item;
    },

    async getEach(keys) {
      const items: Item[] = [];
      // A partial answer holds at least one key, and a batch here has three, so the rest needs no back-off.
      for (let Keys: Item[] | undefined = [...keys]; Keys?.length; ) {
        const command: BatchGetItemCommand = new BatchGetItemCommand({
          RequestItems: { [TableName]: { Keys, ConsistentRead: true } },
        });
        const { Responses, UnprocessedKeys } = await client.send(command, limit).catch(rethrow);
        items.push(...(Responses?.[TableName] ?? []));
        Keys = UnprocessedKeys?.[TableName]?.Keys;
      }
      return items;
    },

    async getRange(first, last) {
      const items: Item[] = [];
      let ExclusiveStartKey: Item | undefined;
      do {
        const command = new QueryCommand({
          TableName,
          KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
          ExpressionAttributeValues: { ':pk': first.pk, ':first': first.sk, ':last': last.sk },
          ConsistentRead: true,
          ExclusiveStartKey,
        });
        const { Items = [], LastEvaluatedKey } = await client.send(command, limit).catch(rethrow);
        items.push(...Items);
        ExclusiveStartKey = LastEvaluatedKey;
      } while (ExclusiveStartKey);
      return items;
    },

    put(Item, condition) {
      return unlessConditionFails(client.send(new PutItemCommand({ TableName, Item, ...condition }), limit));
    },

    async addMember(Key, member, ttl) {
      const command = new UpdateItemCommand({
        TableName,
        Key,
        UpdateExpression: `ADD members :member${ttl ? ' SET #ttl = :ttl' : ''}`,
        ExpressionAttributeNames: ttl && { '#ttl': 'ttl' },
        ExpressionAttributeValues: { ':member': { NS: [String(member)] }, ...(ttl && { ':ttl': ttl }) },
      });
      await client.send(command, limit).catch(rethrow);
    },
  };
}

/** Whether a conditional write was made. */
export function unlessConditionFails(write: Promise<unknown>): Promise<boolean> {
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
