import { socketFunction } from '../live/socket.ts';
import { createStore } from '../store/store.ts';
import { audience } from './audience.ts';
import { connectTo } from './table.ts';

export const handler = socketFunction({ ...audience, openStore: createStore(connectTo('TABLE_NAME')), now: Date.now });
