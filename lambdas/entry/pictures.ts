import { priceOfHttp } from '../budget/calls.ts';
import { picturesFunction } from '../pictures/function.ts';
import { createStore } from '../store/store.ts';
import { meter, report, tableIn } from './environment.ts';

export const handler = meter.handler(
  picturesFunction({ openStore: createStore(tableIn('TABLE_NAME')), report, now: Date.now }),
  priceOfHttp,
);
