// What can be done in a game besides a move: one entry for each button that is offered now.
import { MAX_WHOLE_SIZE, other, playerOf } from '../../core/rules/board.ts';
import { markName, takeBackLabel } from '../words/board.ts';
import { playerName } from '../words/game.ts';
import type { Action } from './action.ts';
import { go, shownId } from './address.ts';
import { hasDeclined, isSearch, seatsIn, storedGame } from './games.ts';
import { keysOf } from './leagues.ts';
import { gameFragment, leagueFragment } from './link.ts';
import { branchOf, rematchOf, secondTryOf } from './new-games.ts';
import { enqueue, pendingIn } from './outbox.ts';
import { movesAhead, type Situation } from './playing.ts';
import { ask } from './question.ts';
import type { Replay } from './replay.ts';
import { isDecided } from './snapshot.ts';
import { keep, recall } from './storage.ts';

export interface Offer {
  /** A button keeps the focus while its slot is filled. */
  readonly slot: string;
  readonly label: string;
  readonly act: () => void;
  readonly isPrimary?: boolean;
}

const yes = (label: string, act: () => void): Offer => ({ slot: 'yes', label, act, isPrimary: true });
const offer = (label: string, act: () => void, slot = label): Offer => ({ slot, label, act });
const open = (id: string) => (): void => go(gameFragment(id));

/** A second press while the first is pending means nothing more. */
const once = (action: Action) => (): void => {
  if (!pendingIn(action.id).some(({ kind }) => kind === action.kind)) enqueue(action);
};

function toRematch(id: string): Offer[] {
  function accept(): void {
    once({ kind: 'accept', id })();
    if (shownId() !== id) open(id)();
  }
  return [yes('Accept the rematch', accept), offer('Decline', once({ kind: 'cancel', id }))];
}

/** What answers the headline, before a game and after it. */
export function answersFor({ game, next, mine, invite }: Situation): Offer[] {
  const { id, awaited, endedBy, rematch } = game;
  if (invite) return [yes('Join the game', once({ kind: 'join', id, invite }))];
  if (next?.awaited && seatsIn(next.id).includes(next.awaited)) return toRematch(next.id);
  if (next && next.endedBy !== 'cancelled') {
    return [yes(mine.length > 0 ? 'Go to the rematch' : 'Watch the rematch', open(next.id))];
  }
  if (mine.length === 0) return [];
  if (awaited && mine.includes(awaited)) return toRematch(id);
  if (awaited) return [offer(isSearch(game) ? 'Cancel the search' : 'Cancel the game', once({ kind: 'cancel', id }))];
  if (endedBy === 'cancelled' || next) {
    return [yes(game.opponent === 'anyone' ? 'Search again' : 'Invite again', once(secondTryOf(game)))];
  }
  const label =
    keysOf(game.leagues).length < game.leagues.length ? "Rematch, unrated without the league's link" : 'Rematch';
  return endedBy && !rematch && !game.erased ? [yes(label, once(rematchOf(game)))] : [];
}

function aboutADraw(now: Situation): Offer[] {
  const { game, mine, pendingMoves } = now;
  const moveCount = movesAhead(now);
  const drawOffer = pendingMoves.length > 0 ? 0 : game.drawOffer;
  const agree = once({ kind: 'draw', id: game.id, moveCount, accepts: drawOffer !== 0 || mine.length > 1 });
  const text = 'The game ends now, and nobody wins.';
  const question = { title: 'End in a draw?', text, yes: 'Yes, draw', no: 'Keep playing', isAboutPlay: true };
  if (mine.length > 1) return [offer('Agree a draw', () => ask(question, agree))];
  if (!drawOffer) return [offer('Offer a draw', agree, 'draw')];
  if (mine.includes(drawOffer) || hasDeclined(game)) return [];
  // The API has no request for declining: any move ends an offer.
  const decline = (): void => keep(game.id, 'declined', moveCount);
  return [{ ...offer('Accept the draw', agree, 'draw'), isPrimary: true }, offer('Decline the draw', decline)];
}

function whilePlaying(now: Situation): Offer[] {
  const { game, mine } = now;
  const [seat] = mine;
  if (!game.turn || !seat) return [];
  // The seat is fixed here, so what the dialog says is what happens, whatever arrives in the meantime.
  const player = mine.length > 1 ? playerOf(movesAhead(now) + 1) : seat;
  const winner = playerName(game, mine, other(player));
  const text = mine.length > 1 ? `${markName(player)} resigns, and ${winner} will win.` : `${winner} will win.`;
  const question = { title: 'Resign this game?', text, yes: 'Yes, resign', no: 'Keep playing', isAboutPlay: true };
  return [...aboutADraw(now), offer('Resign', () => ask(question, once({ kind: 'resign', id: game.id, player })))];
}

export function offersFor(now: Situation, replay: Replay): Offer[] {
  const { game, mine, pendingMoves } = now;
  const { id, bot, turn, endedBy } = game;
  const offers = whilePlaying(now);
  const moves = [...replay.shown, ...pendingMoves];
  const myLast = moves.findLastIndex(({ player }) => mine.includes(player));
  if (bot && myLast >= 0 && !replay.line && (turn || endedBy === 'line' || endedBy === 'full_board')) {
    const options = { ...branchOf(game, moves.slice(0, myLast)), label: takeBackLabel(game) };
    offers.unshift(offer('Take back', once({ kind: 'create', id, options, resigns: turn ? mine[0] : undefined })));
  }
  if (endedBy && moves.length > 0 && !isDecided(replay.snapshot) && game.size <= MAX_WHOLE_SIZE) {
    offers.push(offer('Play on from here', once({ kind: 'create', id, options: branchOf(game, moves) })));
  }
  const previous = endedBy === 'cancelled' && recall(id, 'previous');
  if (previous && storedGame(previous)) offers.push(offer('Back to the last game', open(previous)));
  const league = game.leagues.find((each) => recall(each, 'league'));
  return [...offers, offer('New game', () => go(league ? leagueFragment(league) : '#new'))];
}
