import type { AttributeValue, DynamoDBBatchResponse, DynamoDBRecord, DynamoDBStreamEvent } from 'aws-lambda';
import { UnreadableItemError } from '../store/errors.ts';
import { decodeHead, HEAD_SORT_KEY } from '../store/head.ts';
import type { Item } from '../store/table.ts';
import type { Audience } from './audience.ts';
import { fanOut } from './fan-out.ts';

/** Drives the fan-out from the games table's stream, and reports the records that are worth another try. */
export function streamFunction(audience: Audience): (event: DynamoDBStreamEvent) => Promise<DynamoDBBatchResponse> {
  async function failures({
    eventID: requestId = '',
    dynamodb,
  }: DynamoDBRecord): Promise<{ itemIdentifier: string }[]> {
    try {
      await fanOut(audience, decodeHead(toItem(dynamodb?.NewImage ?? {})), requestId);
      return [];
    } catch (error) {
      audience.report({ route: 'PUSH', requestId, status: 500, error });
      return error instanceof UnreadableItemError ? [] : [{ itemIdentifier: dynamodb?.SequenceNumber ?? '' }];
    }
  }

  return async ({ Records }) => {
    // A deletion has no new image. A stream keeps each item's order, so a game's last record supersedes its others.
    const heads = Records.filter(({ dynamodb }) => dynamodb?.NewImage?.sk?.S === HEAD_SORT_KEY);
    const newest = new Map(heads.map((record) => [record.dynamodb?.NewImage?.pk?.S, record]));
    return { batchItemFailures: (await Promise.all([...newest.values()].map(failures))).flat() };
  };
}

/** A stream record holds binary values as base64. A head has only strings, numbers and binaries. */
function toItem(image: Record<string, AttributeValue>): Item {
  const convert = ({ S, N, B }: AttributeValue): Item[string] => {
    if (B !== undefined) return { B: Buffer.from(B, 'base64') };
    if (N !== undefined) return { N };
    return S === undefined ? { NULL: true } : { S };
  };
  return Object.fromEntries(Object.entries(image).map(([name, value]) => [name, convert(value)]));
}
