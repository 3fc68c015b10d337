// The game on the screen as its player has it: with their seats, and with what they have done that is not confirmed.
import { computed } from '@preact/signals';
import type { Game, Move } from '../../client/index.ts';
import { type Cell, type Player, playerOf, sameCell } from '../../core/rules/board.ts';
import { explain, REFUSALS } from '../words/actions.ts';
import { cellName } from '../words/board.ts';
import type { QueuedAction } from './action.ts';
import { address } from './address.ts';
import { seatsIn } from './games.ts';
import { notify } from './notices.ts';
import { enqueue, pendingIn } from './outbox.ts';
import { ifProblem, withCreateKey } from './server.ts';
import { isDecided, type Snapshot, snapshotAfter } from './snapshot.ts';
import type { View } from './view.ts';
import { visit } from './visit.ts';

export interface Situation {
  readonly game: Game;
  readonly next: Game | undefined;
  readonly moves: readonly Move[];
  /** The player's seats: none for a watcher. */
  readonly mine: readonly Player[];
  /** The actions of this game and its rematch, without a move that is already on the board. */
  readonly pending: readonly QueuedAction[];
  readonly pendingMoves: readonly Move[];
  /** The board with those too. */
  readonly ahead: Snapshot;
  /** The link's, while it can still give the player a seat. */
  readonly invite: string | undefined;
}

export const situation = computed((): Situation | undefined => {
  const { game, next, moves, isInviteRefused } = visit.value;
  const { link } = address.value;
  if (!game || link.to !== 'game') return undefined;
  const own = pendingIn(game.id).filter((each) => each.kind !== 'move' || each.move.number > game.moveCount);
  const pending = next ? [...own, ...pendingIn(next.id)] : own;
  const pendingMoves = own.flatMap((each) => (each.kind === 'move' ? each.move : []));
  const mine = seatsIn(game.id);
  const invite = game.awaited && mine.length === 0 && !isInviteRefused ? link.invite : undefined;
  const ahead = snapshotAfter(game, [...moves, ...pendingMoves]);
  return { game, next, moves, mine, pending, pendingMoves, ahead, invite };
});

export const isPending = ({ pending }: Situation, kind: QueuedAction['kind']): boolean =>
  pending.some((action) => action.kind === kind);

/** The moves that are on their way will have been played by the time that anything else arrives. */
export const movesAhead = ({ game, pendingMoves }: Situation): number => game.moveCount + pendingMoves.length;

/** The server decides, but most illegal moves can be refused without asking it. */
function reasonAgainst(now: Situation, cell?: Cell): keyof typeof REFUSALS | undefined {
  const { game, mine, pendingMoves, ahead } = now;
  if (game.endedBy) return 'game_over';
  if (mine.length === 0) return isPending(now, 'join') ? 'joining' : now.invite ? 'unjoined' : 'watching';
  if (!game.turn) return 'not_started';
  if (isPending(now, 'resign') || isPending(now, 'create')) return 'leaving';
  if (pendingMoves.length > 0 && (mine.length === 1 || isDecided(ahead))) return 'sending';
  if (!mine.includes(game.turn)) return 'not_your_turn';
  return cell && ahead.markAt(cell) ? 'cell_taken' : undefined;
}

/** Whose mark a click would make, if anyone's. */
export const turnIn = (now: Situation): Player | undefined =>
  reasonAgainst(now) ? undefined : playerOf(movesAhead(now) + 1);

/** For a notice that is true until the game changes, or there is another reason against the move. */
const whileSo = (then: Situation, cell?: Cell) => (): boolean => {
  const now = situation.value;
  return now?.game.version === then.game.version && reasonAgainst(now, cell) === reasonAgainst(then, cell);
};

/** Says why there is no move now. Returns whether it did. */
function refuse(now: Situation, cell?: Cell): boolean {
  const reason = reasonAgainst(now, cell);
  if (reason) notify(REFUSALS[reason], { holds: whileSo(now, cell) });
  return reason !== undefined;
}

export function play({ row, col }: Cell): void {
  const now = situation.value;
  if (!now || now.pendingMoves.some((sent) => sameCell(sent, { row, col })) || refuse(now, { row, col })) return;
  const number = movesAhead(now) + 1;
  enqueue({ kind: 'move', id: now.game.id, move: { number, row, col, player: playerOf(number) } });
}

const OUTLOOKS = { win: ' You can force a win.', draw: ' Best play draws.', loss: ' The bot can force a win.' };

export async function askForHint(now: Situation, view: View, isByKey: boolean): Promise<void> {
  if (refuse(now)) return;
  const { size, inARow, exact } = now.game;
  const holds = whileSo(now);
  notify('Thinking…', { holds, stays: true });
  const hint = await withCreateKey()
    .hint(now.moves, { size, inARow, exact, signal: address.value.left })
    .catch(ifProblem);
  if (!hint || !holds()) return;
  if (hint instanceof Error) return notify(`There is no hint. ${explain(hint, 'hint')}`, { holds });
  view.jumpTo(hint, isByKey);
  const text = `Try ${cellName(size, hint)}.${hint.outlook ? OUTLOOKS[hint.outlook] : ''}`;
  notify(text, { holds: () => holds() && view.isAimedAt(hint), stays: true });
}
