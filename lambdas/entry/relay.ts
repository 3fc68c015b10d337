import { priceOfQueueing } from '../budget/calls.ts';
import { toQueue } from '../events/aws.ts';
import { relayFunction } from '../events/relay.ts';
import { meter, required } from './environment.ts';
import { relaying } from './relaying.ts';

const deadLetter = meter.priced(priceOfQueueing, toQueue(required('DEAD_LETTERS_URL')));

export const handler = meter.handler(relayFunction({ ...relaying, deadLetter }));
