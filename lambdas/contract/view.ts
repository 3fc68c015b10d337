import { isSmall, playerOf } from '../rules/board.ts';
import { botOf, type Game, type Move, moveInTail, statusOf, turnOf } from '../rules/game.ts';
import type { GameView, MoveResult, Receipt } from './answers.ts';

/** A game as anyone with its id may see it. Fields are named one by one, so that no secret can slip in. */
export function viewOf(game: Game): GameView {
  const { size, inARow, opponent, turnSeconds } = game.options;
  return {
    id: game.id,
    size,
    inARow,
    opponent,
    bot: botOf(game),
    status: statusOf(game),
    winner: game.winner,
    endedBy: game.endedBy,
    turn: turnOf(game),
    moveCount: game.moveCount,
    version: game.version,
    lastMove: moveInTail(game, game.moveCount) ?? null,
    board: isSmall(size) ? drawBoard(game) : null,
    turnSeconds,
    deadline: game.deadline === null ? null : iso(game.deadline),
    rematch: game.rematch,
    createdAt: iso(game.createdAt),
    expiresAt: game.expiresAt === null ? null : iso(game.expiresAt),
  };
}

/** The receipt of a move that `game` has played. It is the same for every later state of that game. */
export function receiptOf(game: Game, move: Move): Receipt {
  const result = resultOf(game, move);
  if (!botOf(game)) return result;
  const reply = moveInTail(game, move.number + 1);
  return { ...result, reply: reply ? resultOf(game, reply) : null };
}

function resultOf(game: Game, move: Move): MoveResult {
  const endedGame = move.number === game.moveCount && (game.endedBy === 'line' || game.endedBy === 'full_board');
  return endedGame
    ? { ...move, winner: game.winner, status: statusOf(game) }
    : { ...move, winner: 0, status: 'pending' };
}

function drawBoard({ options: { size }, tail }: Game): string[] {
  const cells = new Array<string>(size * size).fill('.');
  tail.forEach(({ row, col }, index) => {
    cells[row * size + col] = playerOf(index + 1) === 1 ? 'X' : 'O';
  });
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size).join(''));
}

const iso = (time: number): string => new Date(time).toISOString();
