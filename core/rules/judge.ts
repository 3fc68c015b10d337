// Lists of moves, wherever they are taken: by judge, as an opening, or for a hint.
import { type Board, type Cell, other, type Player, type Run, type Winner } from './board.ts';
import type { CounterVector } from './counters.ts';
import { BOARD_OPTIONS, boardOf, flagOption, type Given, OptionsError, refuseUnknown } from './options.ts';
import { IllegalMoveError, TicTacToe } from './tic-tac-toe.ts';

export const VERDICTS = ['A', 'B', 'Draw', 'Pending'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** As a list, or as the API lists a game's moves. */
export type ListedMove =
  readonly [row: number, col: number, player?: Player | null] | (Cell & Given<{ number: number; player: Player }>);

export type JudgeOptions = Given<Board & { explain: boolean }>;

export interface Judgement {
  readonly verdict: Verdict;
  /** For each move, who won with it, or 0. */
  readonly winners: Winner[];
  /** With `explain`: the ends of the winning run, or `null`. */
  readonly line?: Run | null;
  /** With `explain`: the counters after the last move. */
  readonly counters?: CounterVector;
}

/**
 * Plays a list of moves from the empty board. The first is player 1's unless it says otherwise.
 * @throws IllegalMoveError for the first illegal move, or RangeError for a malformed list or option.
 */
export function judge(moves: readonly ListedMove[], options: JudgeOptions = {}): Judgement {
  refuseUnknown(options, [...BOARD_OPTIONS, 'explain']);
  const explain = flagOption('explain', options.explain);
  const { game, winners } = playThrough(boardOf(options), moves);
  const winner = winners.at(-1);
  const verdict = winner ? (winner === 1 ? 'A' : 'B') : game.over ? 'Draw' : 'Pending';
  return explain ? { verdict, winners, line: game.line, counters: game.counters } : { verdict, winners };
}

/** The cells of legal moves, and who won: 0 for a draw, or `null` if the game goes on. An `opener` must move first. */
export function legal(
  board: Board,
  moves: readonly ListedMove[],
  opener?: Player,
): { moves: Cell[]; result: Winner | null } {
  if (opener && moves?.[0] && (readMove(moves[0], 0).player ?? opener) !== opener) {
    throw new IllegalMoveError('not_your_turn', 1, `player ${opener} moves first`);
  }
  const { game, winners } = playThrough(board, moves);
  const cells = moves.map(readMove).map(({ row, col }) => ({ row, col }));
  return { moves: cells, result: game.over ? (winners.at(-1) ?? 0) : null };
}

/** The cells of legal moves after which the game goes on. */
export function unfinished(board: Board, listed: readonly ListedMove[], opener?: Player): Cell[] {
  const { moves, result } = legal(board, listed, opener);
  if (result === null) return moves;
  throw new IllegalMoveError('game_over', moves.length, 'it ends the game, which leaves nothing to play');
}

function playThrough(
  { size, inARow, exact }: Board,
  moves: readonly ListedMove[],
): { game: TicTacToe; winners: Winner[] } {
  if (!Array.isArray(moves)) throw new OptionsError('"moves" must be a list.');
  const game = new TicTacToe(size, { inARow, exact });
  let turn: Player = 1;
  const winners = Array.from(moves, (move, index) => {
    const { row, col, player } = readMove(move, index);
    const mover = player ?? turn;
    turn = other(mover);
    return game.move(row, col, mover);
  });
  return { game, winners };
}

export function readMove(move: ListedMove, index: number): Cell & Given<{ player: Player }> {
  if (isList(move) && move.length >= 2 && move.length <= 3) return { row: move[0], col: move[1], player: move[2] };
  if (isList(move) || typeof move !== 'object' || move === null || !('row' in move && 'col' in move)) {
    throw new OptionsError(`"moves[${index}]" must be [row, col], [row, col, player] or { row, col }.`);
  }
  const stranger = Object.keys(move).find((name) => !MOVE_FIELDS.includes(name));
  if (stranger) throw new OptionsError(`Unknown field ${JSON.stringify(stranger)} in "moves[${index}]".`);
  if ((move.number ?? index + 1) !== index + 1) {
    throw new OptionsError(
      `"moves[${index}].number" must be ${index + 1}. List all the moves, from the first, in order.`,
    );
  }
  return move;
}

const MOVE_FIELDS = ['number', 'row', 'col', 'player'];

const isList = (move: ListedMove): move is Extract<ListedMove, readonly unknown[]> => Array.isArray(move);
