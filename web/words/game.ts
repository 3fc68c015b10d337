// What the page says about a game and its players.
import type { Game } from '../../client/index.ts';
import { other, type Player } from '../../core/rules/board.ts';
import { linesThrough } from '../../core/rules/counters.ts';
import { hasDeclined, isNoShow, isSearch, isTakenBack, seatsIn, storedGame, timeGivenBack } from '../state/games.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { recall } from '../state/storage.ts';
import { duration, lineName, markName, moveName, signed, termsOf } from './board.ts';
import { clipped, userName } from './names.ts';

/** `mine` are the seats of whoever is looking: none for a watcher. */
type Mine = readonly Player[];

const isMe = (mine: Mine, player: number): boolean => mine.length === 1 && mine[0] === player;

/** Where a sentence is about the player themselves, it asks `isMe`: anyone can call themselves "You". */
export function playerName(game: Game, mine: Mine, player: Player): string {
  if (game.bot?.player === player) return 'The bot';
  if (isMe(mine, player)) return 'You';
  const name = game.opponent !== 'local' && game.users.find((user) => user.player === player)?.name;
  const isShared = mine.length === 0 && game.users.filter((user) => user.name === name).length > 1;
  if (name) return isShared ? `${markName(player)}: ${name}` : userName(name);
  if (mine.length !== 1) return markName(player);
  return game.opponent === 'anyone' ? 'Your opponent' : 'Your friend';
}

export function opponentOf(game: Game, [seat = 1, ...more]: Mine): string {
  if (game.bot) return `The bot (${game.bot.level})`;
  return more.length > 0 ? 'Both sides' : playerName(game, [seat], other(seat));
}

export function headline(game: Game, mine: Mine): string {
  const { awaited, winner, turn } = game;
  if (game.status === 'waiting') {
    if (!awaited || mine.length === 0) return 'Waiting for a player';
    if (mine.includes(awaited)) return `${playerName(game, mine, other(awaited))} wants a rematch`;
    if (isSearch(game)) return 'Looking for an opponent';
    return `Waiting for ${playerName(game, mine, awaited).replace(/^Your (?=friend$|opponent$)/, 'your ')}`;
  }
  if (isNoShow(game)) return 'A no-show';
  if (isTakenBack(game)) return 'Taken back';
  if (winner) return isMe(mine, winner) ? 'You win!' : `${clipped(playerName(game, mine, winner))} wins`;
  if (turn) return isMe(mine, turn) ? 'Your turn' : `${clipped(playerName(game, mine, turn))}'s turn`;
  return game.endedBy === 'cancelled' ? 'Called off' : "It's a draw";
}

/** The API doesn't say who called a game off, so only a browser that did so itself names anyone. */
function whyCalledOff(game: Game): string {
  const how = recall(game.id, 'calledOff');
  const what = recall(game.id, 'previous') ? 'rematch' : isSearch(game) ? 'search' : 'game';
  if (how === 'here') return `You cancelled the ${what}.`;
  if (how === 'lapsed') return what === 'rematch' ? "The rematch wasn't accepted in time." : 'Nobody came in time.';
  return `The ${what} was called off before it began.`;
}

export function lastMoveInWords({ size, inARow, last, isTooLong }: Snapshot): string {
  if (!last) return 'The empty board.';
  return `${moveName(size, last)}${isTooLong ? ` That run is too long: only exactly ${inARow} wins.` : ''}`;
}

function aboutAnOffer(game: Game, mine: Mine, from: Player): string {
  if (hasDeclined(game)) return "You have declined the draw. They aren't told.";
  if (!isMe(mine, from)) return `${clipped(playerName(game, mine, from))} offers a draw.`;
  return `You have offered a draw. ${game.turn === from ? "It is still your turn, and you won't" : "You won't"} be told of a no.`;
}

/** A rematch stays in a league only if whoever asks for it has that league's link. */
const ifUnrated = (game: Game | undefined, next: Game): string =>
  game && next.leagues.length < game.leagues.length ? `It won't be rated${next.league ? ' in every league' : ''}.` : '';

/** The line under the headline. `snapshot` is the game's last. */
export function detail(game: Game, mine: Mine, snapshot: Snapshot): string {
  const { size, inARow, winner, lastMove, drawOffer } = game;
  if (game.endedBy === 'cancelled') return whyCalledOff(game);
  if (isSearch(game)) return `${termsOf(game)} You meet only someone who chose the same.`;
  if (game.endedBy === 'agreement') return 'Both sides agreed to it.';
  if (game.status === 'draw') return 'The board is full, and nobody has a line.';
  if (drawOffer && game.bot) return 'The bot turns down the draw, as it can still win.';
  if (drawOffer) return `${aboutAnOffer(game, mine, drawOffer)} The offer stands until the next move.`;
  if (game.awaited) return `${termsOf(game)} ${ifUnrated(storedGame(recall(game.id, 'previous') ?? ''), game)}`;
  const given = winner ? 0 : Math.ceil(timeGivenBack(game) / 1000);
  if (given) return `The server was unavailable, so this turn got ${duration(given)} back.`;
  if (!winner) return lastMove ? lastMoveInWords(snapshot) : termsOf(game);
  if (isTakenBack(game)) return 'You took back a move, so this game went on as a new one.';
  const loser = playerName(game, mine, other(winner));
  if (game.endedBy === 'resignation') return `${loser} resigned.`;
  if (game.endedBy === 'timeout')
    return `${loser} ran out of time.${isNoShow(game) ? ' That side had made no move.' : ''}`;
  if (game.endedBy !== 'line' || !lastMove) return 'The game is over.';
  if (inARow < size) return `${markName(winner)} has ${inARow} in a row.`;
  const goal = winner === 1 ? size : -size;
  const lines = linesThrough(size, lastMove).filter((line) => snapshot.counters.get(line) === goal);
  return lines.map((line) => `${lineName(size, line)} reached ${signed(goal)}.`).join(' ');
}

/** What has come of a game's rematch. Only the rematch itself knows who asked. */
export function rematchNews(game: Game, next: Game): string {
  const mine = seatsIn(next.id);
  if (next.endedBy === 'cancelled') return 'The rematch was called off.';
  if (!next.awaited || mine.length === 0) return '';
  return `${mine.includes(next.awaited) ? headline(next, mine) : 'You have asked for a rematch'}. ${ifUnrated(game, next)}`;
}
