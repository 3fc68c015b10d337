// A game from a record. It is on no server until the player plays on.
import type { GameOptions } from '../../client/index.ts';
import type { GameRecord } from '../../core/records/record.ts';
import { recordedInWords } from '../../core/records/words.ts';
import { MAX_WHOLE_SIZE, playerOf } from '../../core/rules/board.ts';
import { numbered } from '../../core/rules/game.ts';
import { showNavigation } from '../board/navigation.ts';
import { BoardView } from '../board/view.ts';
import { find, showTemplate, write } from '../dom.ts';
import { showPending } from '../notices.ts';
import { attachScreen, enqueue, pendingIn } from '../outbox.ts';
import { openingWith } from '../replay/branch.ts';
import { Replay } from '../replay/replay.ts';
import { isDecided, snapshotAfter } from '../snapshot.ts';
import { ME } from '../storage.ts';
import { pendingWords } from '../words/actions.ts';
import { boardName, markName } from '../words/board.ts';
import { lastMoveInWords } from '../words/game.ts';

export const namesOf = ({ names: [x, o] }: GameRecord): string =>
  `${x ? `${x} (X)` : 'X'} against ${o ? `${o} (O)` : 'O'}`;

export function showRecordedGame(record: GameRecord, signal: AbortSignal, goBack: () => void): void {
  const root = find(showTemplate('record'), '.game');
  const part = (selector: string): HTMLElement => find(root, selector);
  const moves = record.moves.map(([row, col], index) => numbered(index + 1, { row, col }));
  const board = new BoardView(part('.board'), record.size, signal, {});
  const drawNavigation = showNavigation(root, board, record.size);
  const replay = new Replay(root, record, board, signal, draw);

  function draw(): void {
    replay.draw(moves, true);
    const snapshot = snapshotAfter(record, replay.shown);
    board.show({ snapshot, better: replay.better });
    drawNavigation();
    const onBoard = isDecided(snapshot) ? (snapshot.runs.length > 0 && snapshot.last?.player) || 0 : null;
    const winner = onBoard ?? record.recorded?.winner;
    const ending = winner ? `${markName(winner)} wins` : winner === 0 ? "It's a draw" : 'No winner on the board';
    const said = replay.isAtEnd && recordedInWords(record.recorded, onBoard);
    write(part('h1'), replay.isAtEnd ? ending : replay.title);
    write(part('.detail'), `${lastMoveInWords(snapshot)}${said ? ` ${said}.` : ''}`);
    for (const button of ['.bot', '.both']) part(button).hidden = isDecided(snapshot) || record.size > MAX_WHOLE_SIZE;
    showPending(pendingWords(pendingIn(ME)[0]));
  }

  function playOn(more: GameOptions): void {
    const options = { ...openingWith(record, replay.shown), ...more };
    if (pendingIn(ME).length === 0) enqueue({ kind: 'create', id: ME, options });
  }

  part('.bot').onclick = () => playOn({ opponent: 'bot', player: playerOf(replay.shown.length + 1) });
  part('.both').onclick = () => playOn({});
  part('.another').onclick = goBack;
  write(part('.names'), namesOf(record));
  write(part('.terms'), boardName(record));
  attachScreen({ id: ME, onChange: draw }, signal);
  draw();
  if (board.lastMove) board.reveal(board.lastMove);
  part('h1').focus({ preventScroll: true });
}
