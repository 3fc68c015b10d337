export type { Player, Winner } from './board.ts';
export { type Judgement, type JudgeOptions, judge, type ListedMove, type Verdict } from './judge.ts';
export { IllegalMoveError, type Reason, TicTacToe } from './tic-tac-toe.ts';
