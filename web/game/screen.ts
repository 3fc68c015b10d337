import type { Game } from '../../client/index.ts';
import { showNavigation } from '../board/navigation.ts';
import { BoardView } from '../board/view.ts';
import { find, make, showTemplate, write } from '../dom.ts';
import { forgetGame, seatsIn } from '../known-games.ts';
import { showRating } from '../league/rating.ts';
import type { GameLink } from '../link.ts';
import { showBrokenLink } from '../link-screens.ts';
import { announce, notify, reviewNotice, showConnection, showPending } from '../notices.ts';
import { enqueue } from '../outbox.ts';
import { Replay } from '../replay/replay.ts';
import { snapshotAfter } from '../snapshot.ts';
import { keep, recall } from '../storage.ts';
import { explain, pendingWords } from '../words/actions.ts';
import { moveName } from '../words/board.ts';
import { detail, headline, lastMoveInWords, rematchNews } from '../words/game.ts';
import { showArithmetic } from './arithmetic.ts';
import { showControls } from './controls.ts';
import { Mover } from './mover.ts';
import { secondTryOf } from './new-games.ts';
import { showPlayers } from './players.ts';
import { Visit } from './visit.ts';

export function showGame(link: GameLink, left: AbortSignal): void {
  showTemplate('loading');
  const screen = new AbortController();
  const { signal } = screen;
  let update: ((game: Game) => void) | undefined;

  const visit: Visit = new Visit(link, signal, {
    onChange(game) {
      update ??= setUp(visit, game, signal);
      update(game);
      resumeAfterReload(game);
    },
    onFailure(problem) {
      screen.abort();
      if (problem.code === 'game_not_found') forgetGame(link.id);
      showConnection(undefined);
      showBrokenLink(explain(problem));
    },
  });
  left.addEventListener('abort', () => screen.abort());
}

/** A reload can't be told from closing the tab until afterwards, so the search that it called off is made again. */
function resumeAfterReload(game: Game): void {
  if (!game.endedBy || !recall(game.id, 'interrupted')) return;
  keep(game.id, 'interrupted', undefined);
  const isReload = performance.getEntriesByType('navigation').some((entry) => entry.toJSON().type === 'reload');
  if (isReload && game.endedBy === 'cancelled') enqueue(secondTryOf(game));
}

/** What someone with no seat is told. */
function whyWatching({ link, isJoining }: Visit, game: Game): string {
  if (isJoining) return '';
  if (!link.invite && !link.isCut) return 'You are watching.';
  return game.awaited ? '' : 'The seat is taken, so you are watching.';
}

/** Wires up the controls once the game is known, and returns the function that brings the screen up to date. */
function setUp(visit: Visit, first: Game, signal: AbortSignal): (game: Game) => void {
  const root = find(showTemplate('game'), '.game');
  const part = (selector: string): HTMLElement => find(root, selector);
  const { size } = first;
  let game = first;
  let latest = snapshotAfter(game, visit.moves);
  let announced = { version: 0, moveCount: game.moveCount };

  const board: BoardView = new BoardView(part('.board'), size, signal, {
    onPlay: (cell) => mover.play(cell),
    onAim: (cell) => mover.aim(cell),
  });
  const mover = new Mover(visit, board, signal, () => ({ game, snapshot: latest }));
  const replay = new Replay(root, game, board, signal, draw);
  const drawNavigation = showNavigation(root, board, size);
  const drawPlayers = showPlayers(part('.players'), signal);
  const drawControls = showControls(root);
  const drawRating = showRating(part('.rating'), signal);

  function drawWords(replayed: string): void {
    const { mine, next, moves, pending } = visit;
    const isInvited = visit.isInvited || (visit.isJoining && mine.length === 0);
    const title = isInvited ? "You're invited to play" : headline(game, mine);
    const watching = mine.length === 0 && !game.endedBy ? whyWatching(visit, game) : '';
    const explanation = `${detail(game, mine, latest)} ${next ? rematchNews(next, seatsIn(next.id)) : watching}`.trim();
    write(part('h1'), replay.isAtEnd ? title : replay.title);
    write(part('.detail'), replay.isAtEnd ? explanation : replayed);
    part('.detail').classList.toggle('vital', Boolean(game.endedBy || game.drawOffer));
    part('h1').classList.toggle('running', game.turn !== 0);
    showPending(pendingWords(pending[0]));
    document.title = `${title} · Tic-tac-toe`;
    const version = game.version + (next?.version ?? 0);
    if (announced.version === version) return;
    const played = moves
      .slice(announced.moveCount)
      .slice(-2)
      .map((move) => moveName(size, move));
    const ending = game.endedBy || played.length === 0 ? [explanation] : [];
    announce([...played, title.replace(/[^!]$/, '$&.'), ...ending].join(' '));
    announced = { version, moveCount: game.moveCount };
  }

  function draw(): void {
    replay.draw(visit.moves, game.endedBy !== null);
    const snapshot = replay.isAtEnd ? latest : snapshotAfter(game, replay.shown);
    board.show({ snapshot, pending: visit.pendingMove, turn: mover.turn, better: replay.better });
    showArithmetic(part('.arithmetic'), snapshot);
    drawPlayers(replay.isAtEnd ? game : { ...game, winner: 0 }, visit.mine);
    drawNavigation();
    drawWords(lastMoveInWords(snapshot));
    drawControls({ visit, game, replay, snapshot, askForHint: () => mover.hint() });
    drawRating(game);
    reviewNotice();
  }

  /** While a tap could be a move, the view never moves by itself: the tap would land on another cell. */
  function followLastMove({ lastMove, turn, moveCount, inARow }: Game): void {
    if (!lastMove) return;
    if (!turn || visit.mine.length === 0) board.reveal(lastMove);
    // In a race for a whole line, each player works in a place of their own.
    if (board.hasInView(lastMove) || inARow === size) return;
    const wayOn = make('button', { type: 'button' }, 'Show it');
    wayOn.onclick = () => {
      board.reveal(lastMove);
      notify('');
    };
    notify(`${moveName(size, lastMove)} It is out of view.`, { wayOn, holds: () => game.moveCount === moveCount });
  }

  return (newest) => {
    const isOpening = announced.version === 0;
    const moved = newest.moveCount !== game.moveCount;
    game = newest;
    if (moved) latest = snapshotAfter(game, visit.moves);
    draw();
    if (moved) followLastMove(game);
    if (!isOpening) return;
    // A short run can be made anywhere, so such a game opens in the middle, where it has room.
    const middle = game.inARow < size ? { row: Math.floor(size / 2), col: Math.floor(size / 2) } : undefined;
    const subject = visit.pendingMove ?? game.lastMove ?? middle;
    if (subject) board.reveal(subject);
    part('h1').focus({ preventScroll: true });
  };
}
