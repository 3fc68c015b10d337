// What the examples share: one game, as it is created, joined and played.
import type { GameView } from '../../core/contract/answers.ts';

export interface Example {
  /** What the schemas can't say. */
  readonly description: string;
  readonly request?: object;
  readonly answer?: object;
}

export const game: GameView = {
  id: 'GAME_ID',
  size: 3,
  inARow: 3,
  exact: false,
  opening: 0,
  opponent: 'invite',
  bot: null,
  label: null,
  league: null,
  leagues: [],
  users: [],
  erased: false,
  status: 'waiting',
  awaited: 2,
  drawOffer: 0,
  winner: 0,
  endedBy: null,
  line: null,
  turn: 0,
  moveCount: 0,
  version: 1,
  lastMove: null,
  board: ['...', '...', '...'],
  counters: { rows: [0, 0, 0], cols: [0, 0, 0], diagonal: 0, antiDiagonal: 0 },
  turnSeconds: null,
  clock: null,
  remainingMs: null,
  turnStartedAt: null,
  deadline: null,
  rematch: null,
  createdAt: '2027-01-01T12:00:00.000Z',
  expiresAt: null,
};
export const move = { number: 1, row: 1, col: 1, player: 1 } as const;
export const joined: GameView = { ...game, status: 'pending', awaited: 0, turn: 1, version: 2 };
export const played: GameView = {
  ...joined,
  turn: 2,
  moveCount: 1,
  version: 3,
  lastMove: move,
  board: ['...', '.X.', '...'],
  counters: { rows: [0, 1, 0], cols: [0, 1, 0], diagonal: 1, antiDiagonal: 1 },
};
