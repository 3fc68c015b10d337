import { batchesIn, mailboxAt } from '../events/dead-letters.ts';
import { redeliverFunction } from '../events/redeliver.ts';
import { createStore } from '../store/store.ts';
import { meter, required, tableIn } from './environment.ts';
import { relaying } from './relaying.ts';

export const handler = meter.handler(
  redeliverFunction({
    ...relaying,
    mailbox: mailboxAt(required('DEAD_LETTERS_URL')),
    openStore: createStore(tableIn('TABLE_NAME')),
    readBatch: batchesIn(required('FAILED_BATCHES')),
  }),
);
