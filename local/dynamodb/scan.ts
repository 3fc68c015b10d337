import { paginateScan, type ScanCommandInput } from '@aws-sdk/client-dynamodb';
import { type Dynamo, fromAttributes } from '../../lambdas/store/dynamodb.ts';
import type { Item } from '../../lambdas/store/table.ts';

/** Small enough to be read within the SDK's time limit on a slow machine. */
const PAGE_ITEMS = 500;

/** Every item of a table, a page at a time. Each is read consistently, but not all at one moment. */
export async function* scan(
  { client, tableName: TableName }: Dynamo,
  FilterExpression?: ScanCommandInput['FilterExpression'],
): AsyncGenerator<Item[]> {
  const input = { TableName, FilterExpression, ConsistentRead: true };
  for await (const { Items = [] } of paginateScan({ client, pageSize: PAGE_ITEMS }, input)) {
    yield Items.map(fromAttributes);
  }
}
