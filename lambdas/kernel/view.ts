import type { GameEvent, GameView, MoveResult, Receipt } from '../../core/contract/answers.ts';
import { playerOf } from '../../core/rules/board.ts';
import { vectorOf } from '../../core/rules/counters.ts';
import { botOf, type GameState, isErased, type Move, numbered, statusOf, turnOf } from '../../core/rules/game.ts';
import { type Head, logOffset } from '../store/head.ts';

/** A game as anyone with its id may see it. Fields are named one by one, so that no secret can slip in. */
export function viewOf(head: Head): GameView {
  const { game } = head;
  const { size, inARow, exact, opening, opponent, label, turnSeconds, clock } = game.options;
  return {
    id: game.id,
    size,
    inARow,
    exact,
    opening,
    opponent,
    bot: botOf(game),
    label,
    league: game.leagues[0] ?? null,
    leagues: [...game.leagues],
    users: ([1, 2] as const).flatMap((player) => {
      const user = game.seats[player]?.user;
      return user ? { player, id: user.id, name: user.name } : [];
    }),
    erased: isErased(game),
    status: statusOf(game),
    awaited: game.awaited,
    drawOffer: game.drawOffer,
    winner: game.winner,
    endedBy: game.endedBy,
    line: game.line,
    turn: turnOf(game),
    moveCount: game.moveCount,
    version: game.version,
    lastMove: moveIn(head, game.moveCount),
    board: head.layout.isWhole ? drawBoard(head) : null,
    counters: head.layout.isWhole ? vectorOf(size, head.counters) : null,
    turnSeconds,
    clock,
    remainingMs: game.remainingMs && [game.remainingMs[1], game.remainingMs[2]],
    turnStartedAt: clock && iso(game.turnStartedAt),
    deadline: iso(game.deadline),
    rematch: game.rematch,
    createdAt: new Date(game.createdAt).toISOString(),
    expiresAt: iso(game.expiresAt),
  };
}

/** It comes from the head alone, so every copy of it is the same, and has the same id in every release. */
export const eventOf = (head: Head): GameEvent => ({
  id: `${head.game.id}.${head.game.nonce}.${head.game.version}`,
  type: typeOf(head.game),
  game: viewOf(head),
});

function typeOf(game: GameState): GameEvent['type'] {
  const { awaited, endedBy, rematch, drawOffer } = game;
  if (isErased(game)) return 'game.erased';
  if (endedBy) return rematch ? 'game.rematched' : 'game.ended';
  if (awaited) return 'game.waiting';
  return drawOffer ? 'game.draw_offered' : 'game.turn';
}

/** Raise it whenever the same version of a game gets another answer, as when a field is added. */
export const ANSWER_REVISION = 5;

/** For an `ETag`. An answer that was cached from an earlier release has another. */
export const tagOf = ({ game }: Head): string => `${game.nonce}.${game.version}.${ANSWER_REVISION}`;

/** The receipt of a move that has been played. It is the same for every later head of that game. */
export function receiptOf(head: Head, move: Move): Receipt {
  const result = resultOf(head.game, move);
  if (!botOf(head.game)) return result;
  const reply = moveIn(head, move.number + 1);
  return { ...result, reply: reply && resultOf(head.game, reply) };
}

function resultOf(game: GameState, { number, row, col, player }: Move): MoveResult {
  const isLast = number === game.moveCount && (game.endedBy === 'line' || game.endedBy === 'full_board');
  return { number, row, col, player, winner: isLast ? game.winner : 0, status: isLast ? statusOf(game) : 'pending' };
}

function moveIn(head: Head, number: number): Move | null {
  const cell = head.log[number - logOffset(head) - 1];
  return cell ? numbered(number, cell) : null;
}

function drawBoard({ game, log }: Head): string[] {
  const { size } = game.options;
  const cells = new Array<string>(size * size).fill('.');
  log.forEach(({ row, col }, index) => {
    cells[row * size + col] = playerOf(index + 1) === 1 ? 'X' : 'O';
  });
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size).join(''));
}

const iso = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());
