import { fileURLToPath } from 'node:url';
import { priceOfHttp } from '../budget/calls.ts';
import { readAssets } from '../stateless/assets.ts';
import { statelessFunction } from '../stateless/function.ts';
import { meter, report } from './environment.ts';

export const handler = meter.handler(
  statelessFunction({
    assets: readAssets(fileURLToPath(new URL('.', import.meta.url))),
    report,
    createKeyHash: process.env.CREATE_KEY_HASH,
    basePath: process.env.BASE_PATH,
  }),
  priceOfHttp,
);
