import { priceOfQueueing, priceOfReceiving, priceOfSchedule } from '../budget/calls.ts';
import { secondsUntil, toQueue, toScheduler } from '../events/aws.ts';
import { sendOne } from '../events/relay.ts';
import { timerFunction } from '../events/timer.ts';
import { createStore } from '../store/store.ts';
import { meter, report, required, tableIn } from './environment.ts';

const queue = meter.priced(priceOfQueueing, toQueue(required('DEADLINES_URL'), secondsUntil));

export const handler = meter.handler(
  timerFunction({
    openStore: createStore(tableIn('TABLE_NAME')),
    now: Date.now,
    remind: (reminder) => sendOne(queue, reminder),
    schedule: meter.priced(
      priceOfSchedule,
      toScheduler(required('SCHEDULE_GROUP'), required('DEADLINES_ARN'), required('SCHEDULER_ROLE_ARN')),
    ),
    report,
  }),
  priceOfReceiving,
);
