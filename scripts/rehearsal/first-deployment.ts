// A deployment's life, from an empty account to `cdk destroy`.
import assert from 'node:assert/strict';
import { DynamoDBClient, GetItemCommand, QueryCommand } from '@aws-sdk/client-dynamodb';
import { DeleteObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { createClient, newLeagueKey, newUserKey } from '../../client/index.ts';
import { headKey } from '../../lambdas/store/head.ts';
import { addDeadLetter, command, listenTo, outputOf, resourceOf, synthesise } from './deployment.ts';
import { type Emulator, ROOT, until } from './emulator.ts';
import { moveGames } from './moving.ts';
import { step } from './step.ts';

const API = 'TicTacToe';
const EVENTS = 'TicTacToeEvents';

export async function firstDeployment(emulator: Emulator): Promise<void> {
  const cdk = await step('cdk synth', () => synthesise(ROOT, API));
  await step('cdk deploy, of all three stacks', () => cdk('deploy', '--all', '--require-approval=never'));
  const url = emulator.reach(await outputOf(API, 'Url'));
  await step('the smoke test, with push', () => command('smoke', url, '--push', '--timeout=20'));

  const client = createClient(url);
  const hear = await listenTo(EVENTS);
  const TableName = await resourceOf(API, /^ApiTable/);
  const keys = { userKey: newUserKey(), leagueKey: newLeagueKey() };
  const { game } = await client.create({ turnSeconds: 2 }, keys);
  const copiesOf = (type: string, count: number): Promise<void> =>
    hear(
      `The bus has not had ${count} of ${type}.`,
      (events) => events.filter((event) => event.game.id === game.id && event.type === type).length >= count,
    );
  await step('an event reaches the bus', () => copiesOf('game.turn', 1));
  await step('a deadline fires with nobody reading', () => copiesOf('game.ended', 1));
  await step("the timer has left the league its result, and tidied the user's list", async () => {
    assert.equal((await client.results(keys).next()).value?.endedBy, 'timeout');
    const openGames = new QueryCommand({
      TableName,
      KeyConditionExpression: 'pk = :user AND begins_with(sk, :open)',
      ExpressionAttributeValues: { ':user': { S: `user#${game.users[0]?.id}` }, ':open': { S: 'open#' } },
    });
    await until('The game is still listed as open.', async () => !(await new DynamoDBClient().send(openGames)).Count);
  });

  const { pk, sk } = headKey(game.id);
  const readHead = new GetItemCommand({ TableName, Key: { pk: { S: pk }, sk: { S: sk } } });
  await step('redeliver sends a failed batch and a dead letter again', async () => {
    // The emulator writes nothing to a mapping's destination, so this is done here, in Lambda's form.
    const { Item = {} } = await new DynamoDBClient().send(readHead);
    const NewImage = Object.fromEntries(
      Object.entries(Item).map(([name, value]) => [
        name,
        value.B ? { B: Buffer.from(value.B).toString('base64') } : value,
      ]),
    );
    const Body = JSON.stringify({ payload: JSON.stringify({ Records: [{ dynamodb: { NewImage } }] }) });
    const Bucket = await resourceOf(EVENTS, /^EventsFailedBatchesBucket[\dA-F]+$/);
    await new S3Client().send(new PutObjectCommand({ Bucket, Key: 'aws/lambda/batch', Body }));
    await addDeadLetter(EVENTS, { dynamodb: { NewImage } });
    assert.match(await command('redeliver'), /sent again: 2\. Left in the queue: 0/);
    await copiesOf('game.ended', 3);
    await new S3Client().send(new DeleteObjectCommand({ Bucket, Key: 'aws/lambda/batch' }));
  });

  await step('cdk destroy, after which the games are still there', async () => {
    await cdk('destroy', '--all', '--force');
    await assert.rejects(outputOf(API, 'Url'), /does not exist/);
    assert.equal((await new DynamoDBClient().send(readHead)).Item?.endedBy?.S, 'timeout');
  });
  await moveGames(emulator, TableName, game.id);
}
