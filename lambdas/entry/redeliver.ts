import { secondsUntil, toBus, toQueue } from '../events/aws.ts';
import { batchesIn, mailboxAt } from '../events/dead-letters.ts';
import { redeliverFunction } from '../events/redeliver.ts';
import { createStore } from '../store/store.ts';
import { report, required, tableIn } from './environment.ts';

export const handler = redeliverFunction({
  mailbox: mailboxAt(required('DEAD_LETTERS_URL')),
  openStore: createStore(tableIn('TABLE_NAME')),
  readBatch: batchesIn(required('FAILED_BATCHES')),
  publish: toBus(required('BUS_ARN'), required('TABLE_ARN')),
  remind: toQueue(required('DEADLINES_URL'), secondsUntil),
  now: Date.now,
  report,
});
