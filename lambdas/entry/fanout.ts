import { streamFunction } from '../push/stream.ts';
import { audience } from './audience.ts';
import { meter } from './environment.ts';

export const handler = meter.handler(streamFunction(audience));
