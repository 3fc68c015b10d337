// dynalite's own validation, conditions and storage, called without HTTP: signing a request, sending it to ourselves and
// parsing it again took two thirds of a local move. These modules are not dynalite's public API, so its version is pinned.
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import {
  BatchGetItemCommand,
  ConditionalCheckFailedException,
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBServiceException,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  ResourceInUseException,
  UpdateItemCommand,
} from '@aws-sdk/client-dynamodb';
import * as v from 'valibot';
import { openIn } from './data-folder.ts';
import { connectLocally, LOCAL_TABLE_NAME, type LocalTable, prepareTable } from './local-table.ts';
import { type Input, parsingOnce } from './parse-once.ts';

type Callback = (error: unknown, value?: unknown) => void;
type Action = (input: Input) => Promise<unknown>;

interface Database {
  readonly db: {
    open(): Promise<void>;
    close(): Promise<void>;
    get(key: string, callback: Callback): void;
    getSync(key: string): unknown;
  };
}

interface Command {
  readonly input: object;
}

const require = createRequire(import.meta.url);

/** The commands that the store sends, by dynalite's name for each. */
const COMMANDS = {
  batchGetItem: BatchGetItemCommand,
  createTable: CreateTableCommand,
  describeTable: DescribeTableCommand,
  getItem: GetItemCommand,
  putItem: PutItemCommand,
  query: QueryCommand,
  updateItem: UpdateItemCommand,
};

const Refusal = v.object({
  statusCode: v.number(),
  body: v.object({ __type: v.string(), message: v.optional(v.string()) }),
});

const NOT_FOUND = { name: 'NotFoundError', message: 'No such key' };

/** A table in this process. Without a `data` folder it is kept in memory. */
export async function openEmbeddedTable({
  data,
  tableName = LOCAL_TABLE_NAME,
}: {
  data?: string;
  tableName?: string;
}): Promise<LocalTable> {
  const database = await (data ? openIn(data, openDatabase) : openDatabase());
  const actions = new Map<unknown, Action>(
    Object.entries(COMMANDS).map(([name, type]) => [type, loadAction(database, name)]),
  );
  async function send({ constructor: type, input }: Command): Promise<unknown> {
    const action = actions.get(type);
    if (!action) throw new Error(`The embedded table has no ${type.name}.`);
    const output = await action(mapFields(input, encode)).catch(rethrowAsTheSdkWould);
    return mapBinaries(output, decode);
  }

  // With `send` replaced, the client never uses its endpoint.
  const connection = { tableName, client: Object.assign(connectLocally('http://127.0.0.1').client, { send }) };
  await prepareTable(connection, true);
  return { ...connection, close: () => database.db.close() };
}

async function openDatabase(path?: string): Promise<Database> {
  const database: Database = require('dynalite/db').create({ path, createTableMs: 0 });
  const { db } = database;
  await db.open();
  // A read takes less time than handing it to the thread pool does.
  db.get = (key, callback) => {
    const value = db.getSync(key);
    queueMicrotask(() => callback(value === undefined ? NOT_FOUND : null, value));
  };
  return database;
}

function loadAction(database: Database, name: string): Action {
  const check: (...args: unknown[]) => void = require('dynalite/validations').checkValidations;
  const { types, custom }: { types: unknown; custom: unknown } = require(`dynalite/validations/${name}`);
  const act: (database: Database, input: Input, callback: Callback) => void = require(`dynalite/actions/${name}`);
  const validate = (input: Input): Input => {
    check(input, types, custom, database);
    return input;
  };
  const prepare = name === 'putItem' ? parsingOnce(validate) : validate;
  const run = promisify(act);
  return async (input) => run(database, prepare(input));
}

function rethrowAsTheSdkWould(error: unknown): never {
  if (!v.is(Refusal, error)) throw error;
  const name = error.body.__type.replace(/.*#/, '');
  const details = { message: error.body.message ?? '', $metadata: { httpStatusCode: error.statusCode } };
  if (name === 'ConditionalCheckFailedException') throw new ConditionalCheckFailedException(details);
  if (name === 'ResourceInUseException') throw new ResourceInUseException(details);
  throw new DynamoDBServiceException({ ...details, name, $fault: 'client' });
}

const encode = (bytes: unknown): unknown =>
  bytes instanceof Uint8Array ? Buffer.from(bytes).toString('base64') : bytes;
const decode = (text: unknown): unknown => (typeof text === 'string' ? Buffer.from(text, 'base64') : text);

/** A deep copy without undefined fields. The SDK has binary attributes as bytes, and dynalite as base64. */
function mapBinaries(value: unknown, convert: (binary: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? value.map((each) => mapBinaries(each, convert)) : mapFields(value, convert);
}

function mapFields(fields: object, convert: (binary: unknown) => unknown): object {
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(fields)) {
    if (field !== undefined) copy[key] = key === 'B' ? convert(field) : mapBinaries(field, convert);
  }
  return copy;
}
