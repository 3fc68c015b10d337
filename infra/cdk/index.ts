export { TicTacToeApi } from './api.ts';
export type { TicTacToeApiProps } from './options.ts';
export { TicTacToePush, type TicTacToePushProps } from './push.ts';
