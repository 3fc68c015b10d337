import { secondsUntil, toBus, toQueue } from '../events/aws.ts';
import { relayFunction } from '../events/relay.ts';
import { report, required } from './environment.ts';

export const handler = relayFunction({
  publish: toBus(required('BUS_ARN'), required('TABLE_ARN')),
  remind: toQueue(required('DEADLINES_URL'), secondsUntil),
  deadLetter: toQueue(required('DEAD_LETTERS_URL')),
  report,
});
