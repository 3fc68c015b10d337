import { type Cell, isOnBoard, isSmall, other, type Player, playerOf, sameCell } from './board.ts';
import { accepted, type Decision, type Finding, type Outcome, refused, replayed } from './decision.ts';
import { type Ending, type Game, moveInTail } from './game.ts';
import { type Moment, mark, startTurn } from './play.ts';

interface MoveCommand {
  readonly type: 'move';
  readonly seat: Player;
  readonly number: number;
  readonly cell: Cell;
}

export type Command =
  | MoveCommand
  | { readonly type: 'read' }
  | { readonly type: 'join'; readonly tokenHash: string }
  | { readonly type: 'resign'; readonly seat: Player }
  /** On a finished game: may it have a rematch? */
  | { readonly type: 'ask_rematch' }
  /** On the rematch: this seat wants to play. */
  | { readonly type: 'sit_down'; readonly seat: Player }
  /** On the finished game again: this is its rematch. The nonce tells if it has expired and been replaced since. */
  | { readonly type: 'name_rematch'; readonly id: string; readonly nonce: string };

/** What a command does to a game. If the decision asks a question, call again with the finding. */
export function decide(game: Game, command: Command, moment: Moment, finding?: Finding): Decision {
  switch (command.type) {
    case 'move':
      return decideMove(game, command, moment, finding);
    case 'read':
      return replayed(game);
    case 'join':
      return decideJoin(game, command.tokenHash, moment);
    case 'resign':
      return decideResignation(game, command.seat);
    case 'ask_rematch':
      return game.endedBy ? replayed(game) : refused(game, 'game_not_over');
    case 'sit_down':
      return game.awaited === command.seat ? accepted(startTurn({ ...game, awaited: 0 }, moment)) : replayed(game);
    case 'name_rematch':
      return game.rematch || game.nonce !== command.nonce ? replayed(game) : accepted({ ...game, rematch: command.id });
  }
}

/** The loss that the clock has decided but nobody has recorded yet, if there is one. It precedes every command. */
export function dueTimeout(game: Game, now: number): Outcome | undefined {
  if (game.deadline === null || now < game.deadline) return undefined;
  return forfeit(game, playerOf(game.moveCount + 1), 'timeout');
}

/** The checks are in the order of the API's refusal table. */
function decideMove(game: Game, { seat, number, cell }: MoveCommand, moment: Moment, finding?: Finding): Decision {
  const { size } = game.options;
  if (!isOnBoard(size, cell)) return refused(game, 'off_board');
  if (number <= game.moveCount) {
    if (playerOf(number) !== seat) return refused(game, 'move_conflict');
    const played = finding?.about === 'move' ? finding.cell : moveInTail(game, number);
    if (!played) return { kind: 'asks', question: { about: 'move', number } };
    return sameCell(played, cell) ? replayed(game) : refused(game, 'move_conflict');
  }
  if (game.awaited) return refused(game, 'not_started');
  if (game.endedBy) return refused(game, 'game_over');
  if (number > game.moveCount + 1) return refused(game, 'out_of_sequence');
  if (playerOf(number) !== seat) return refused(game, 'not_your_turn');
  if (game.tail.some((played) => sameCell(played, cell))) return refused(game, 'cell_taken');
  if (isSmall(size)) return accepted(startTurn(mark(game, cell), moment));

  if (finding?.about !== 'cell') return { kind: 'asks', question: { about: 'cell', cell } };
  if (finding.marked) return refused(game, 'cell_taken');
  // Pages may lag by the last move, so the game's own counters go on top.
  const counters = new Map([...finding.counters, ...game.counters]);
  return accepted(startTurn(mark({ ...game, counters }, cell), moment));
}

function decideJoin(game: Game, tokenHash: string, moment: Moment): Outcome {
  const seat = other(game.options.player);
  if (game.seats[seat] === tokenHash) return replayed(game);
  if (game.seats[seat] !== null) return refused(game, 'game_full');
  return accepted(startTurn({ ...game, seats: { ...game.seats, [seat]: tokenHash }, awaited: 0 }, moment));
}

function decideResignation(game: Game, seat: Player): Outcome {
  if (game.awaited) return refused(game, 'not_started');
  if (!game.endedBy) return forfeit(game, seat, 'resignation');
  return game.endedBy === 'resignation' && game.winner !== seat ? replayed(game) : refused(game, 'game_over');
}

function forfeit(game: Game, loser: Player, endedBy: Ending): Outcome {
  return accepted({ ...game, winner: other(loser), endedBy, deadline: null });
}
