export { TicTacToeApi } from './api.ts';
export type { TicTacToeApiProps } from './options.ts';
