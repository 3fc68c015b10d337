import { priceOfEvents, priceOfQueueing } from '../budget/calls.ts';
import { secondsUntil, toBus, toQueue } from '../events/aws.ts';
import type { RelayWiring } from '../events/relay.ts';
import { meter, report, required } from './environment.ts';

export const relaying: Omit<RelayWiring, 'deadLetter'> = {
  publish: meter.priced(priceOfEvents, toBus(required('BUS_ARN'), required('TABLE_ARN'))),
  remind: meter.priced(priceOfQueueing, toQueue(required('DEADLINES_URL'), secondsUntil)),
  now: Date.now,
  report,
};
