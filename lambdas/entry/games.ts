import { priceOfHttp } from '../budget/calls.ts';
import { createStore } from '../store/store.ts';
import { memoryMb, meter, report, tableIn } from './environment.ts';
import { BOT, gamesFunction } from './games-function.ts';

export const handler = meter.handler(
  gamesFunction({
    openStore: createStore(tableIn('TABLE_NAME')),
    report,
    // Lambda gives processor time in proportion to memory.
    bot: { ...BOT, longestMs: () => BOT.longestMs() * Math.max(1, 1024 / memoryMb) },
    createKeyHash: process.env.CREATE_KEY_HASH,
    operator: process.env.OPERATOR,
    basePath: process.env.BASE_PATH,
    now: Date.now,
    // 0 keeps games for ever.
    keepSeconds: Number(process.env.KEEP_SECONDS ?? 0),
  }),
  priceOfHttp,
);
