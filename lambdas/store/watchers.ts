// Who watches what, in a table of its own: for each game a set of sockets, and for each socket a set of games.
// A set is one item, so a condition on its size enforces a limit exactly, and one consistent read lists it.
import { UpdateItemCommand, type UpdateItemCommandInput } from '@aws-sdk/client-dynamodb';
import { toAttribute } from './attributes.ts';
import { type Connection, REQUEST_TIME_LIMIT_MS } from './connection.ts';
import { type Key, keyOf, openTable, unlessConditionFails } from './table.ts';

export interface Roster {
  /** False if `owner` already has `limit` other members. */
  add(owner: string, member: string, limit: number): Promise<boolean>;
  remove(owner: string, member: string): Promise<void>;
  list(owner: string): Promise<string[]>;
}

export interface Watchers {
  readonly socketsOfGame: Roster;
  readonly gamesOfSocket: Roster;
}

// API Gateway closes a socket after two hours, so a set that nobody has renewed for three holds no live one.
const KEEP_SECONDS = 3 * 60 * 60;

export function createWatchers(connection: Connection): Watchers {
  return { socketsOfGame: roster(connection, 'game'), gamesOfSocket: roster(connection, 'socket') };
}

function roster(connection: Connection, kind: string): Roster {
  const key = (owner: string): Key => keyOf(`${kind}#${owner}`, 'roster');
  const update = (owner: string, input: Partial<UpdateItemCommandInput>): Promise<boolean> => {
    const command = new UpdateItemCommand({ ...input, TableName: connection.tableName, Key: key(owner) });
    return unlessConditionFails(
      connection.client.send(command, { abortSignal: AbortSignal.timeout(REQUEST_TIME_LIMIT_MS) }),
    );
  };
  const isEmpty = 'attribute_not_exists(members)';
  const hasRoom = 'size(members) < :limit';
  const hasMember = 'contains(members, :member)';

  return {
    add: (owner, member, limit) =>
      update(owner, {
        UpdateExpression: 'ADD members :members SET #ttl = :ttl',
        ConditionExpression: `${isEmpty} OR ${hasRoom} OR ${hasMember}`,
        ExpressionAttributeNames: { '#ttl': 'ttl' },
        ExpressionAttributeValues: {
          ':members': { SS: [member] },
          ':member': toAttribute(member),
          ':limit': toAttribute(limit),
          ':ttl': toAttribute(Math.ceil(Date.now() / 1000) + KEEP_SECONDS),
        },
      }),

    async remove(owner, member) {
      // Without the condition, removing from a missing set would create an item that never expires.
      await update(owner, {
        UpdateExpression: 'DELETE members :members',
        ConditionExpression: hasMember,
        ExpressionAttributeValues: { ':members': { SS: [member] }, ':member': toAttribute(member) },
      });
    },

    list: async (owner) => (await openTable(connection).get(key(owner)))?.members?.SS ?? [],
  };
}
