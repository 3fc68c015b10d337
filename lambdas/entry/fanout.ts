import { streamFunction } from '../live/stream.ts';
import { audience } from './audience.ts';

export const handler = streamFunction(audience);
