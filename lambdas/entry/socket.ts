import { priceOfSocketEvent } from '../budget/calls.ts';
import { socketFunction } from '../push/socket.ts';
import { createStore } from '../store/store.ts';
import { audience } from './audience.ts';
import { meter, tableIn } from './environment.ts';

export const handler = meter.handler(
  socketFunction({ ...audience, openStore: createStore(tableIn('TABLE_NAME')), now: Date.now }),
  priceOfSocketEvent,
);
