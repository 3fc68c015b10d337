import { createStore } from '../store/store.ts';
import { report, tableIn } from './environment.ts';
import { gamesFunction } from './games-function.ts';

export const handler = gamesFunction({
  openStore: createStore(tableIn('TABLE_NAME')),
  report,
  createKeyHash: process.env.CREATE_KEY_HASH,
  basePath: process.env.BASE_PATH,
  now: Date.now,
  // 0 keeps games for ever.
  keepSeconds: Number(process.env.KEEP_SECONDS ?? 0),
});
