// The package's root: the rules as a library.

export type { Advice as Hint } from './bot/choose-move.ts';
export type { Effort } from './bot/effort.ts';
export { type HintOptions, hint } from './bot/hint.ts';
export { type Mistake, type Review, type ReviewOptions, review } from './review/review.ts';
export type { Cell, Player, Reason, Run, Winner } from './rules/board.ts';
export type { CounterVector } from './rules/counters.ts';
export { type Judgement, type JudgeOptions, judge, type ListedMove, type Verdict } from './rules/judge.ts';
export { IllegalMoveError, TicTacToe } from './rules/tic-tac-toe.ts';
