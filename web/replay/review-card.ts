// The review of a game: its button, its progress, and what it has found about the position that is shown.
import type { Move } from '../../client/index.ts';
import { CUT_SHORT, lineWinner, mistakeInWords, outlookInWords } from '../../core/records/words.ts';
import type { Mistake, Review } from '../../core/review/review.ts';
import { type Board, playerOf } from '../../core/rules/board.ts';
import { MAX_BOT_SIZE } from '../../core/rules/options.ts';
import { fill, find, make, write } from '../dom.ts';
import { cellName, markName } from '../words/board.ts';
import { runTask } from '../worker/run.ts';

interface Listeners {
  onChange(): void;
  onMistake(mistake: Mistake): void;
  /** The player wants into this mistake's line, or out of it. */
  onLine(mistake: Mistake): void;
}

export class ReviewCard {
  readonly #part: (selector: string) => HTMLElement;
  readonly #board: Board;
  readonly #signal: AbortSignal;
  readonly #listeners: Listeners;
  #review: Review | undefined;
  #running: AbortController | undefined;

  constructor(root: HTMLElement, { size, inARow, exact }: Board, signal: AbortSignal, listeners: Listeners) {
    this.#part = (selector) => find(root, selector);
    this.#board = { size, inARow, exact };
    this.#signal = signal;
    this.#listeners = listeners;
    signal.addEventListener('abort', () => this.#running?.abort());
  }

  mistakeAt(moveCount: number): Mistake | undefined {
    return this.#review?.mistakes.find(({ move }) => move === moveCount);
  }

  draw(moves: readonly Move[], moveCount: number, isInLine: boolean): void {
    const part = this.#part;
    const review = this.#review;
    const mistake = this.mistakeAt(moveCount);
    part('.review').hidden = moves.length === 0 || this.#board.size > MAX_BOT_SIZE;
    part('.review progress').hidden = !this.#running;
    part('.review .start').hidden = review !== undefined;
    part('.review .start').onclick = () => (this.#running ? this.#stop('') : this.#start(moves));
    write(part('.review .start'), this.#running ? 'Stop the review' : 'Review the game');
    part('.review .follow').hidden = !mistake;
    part('.ticks').hidden = isInLine;
    if (!review) return;

    const outlook = outlookInWords(review.outlooks[moveCount] ?? null);
    const finding = mistake ? mistakeInWords(this.#board.size, mistake) : moveCount < moves.length ? outlook : '';
    write(
      part('.review .finding'),
      isInLine ? 'These moves were not played. They show one way to force the win.' : finding,
    );
    part('.review .mistakes')
      .querySelectorAll('button')
      .forEach((button, index) => {
        button.ariaCurrent = review.mistakes[index] === mistake ? 'true' : null;
      });
    if (!mistake) return;
    write(part('.review .follow'), isInLine ? 'Back to the game' : `Show how ${markName(lineWinner(mistake))} wins`);
    part('.review .follow').onclick = () => this.#listeners.onLine(mistake);
  }

  #stop(words: string): void {
    this.#running?.abort();
    this.#running = undefined;
    write(this.#part('.review .summary'), words);
    if (!this.#signal.aborted) this.#listeners.onChange();
  }

  async #start(moves: readonly Move[]): Promise<void> {
    const bar = find(this.#part('.review'), 'progress', HTMLProgressElement);
    bar.value = 0;
    this.#running = new AbortController();
    write(this.#part('.review .summary'), 'Looking for forced wins in each position…');
    this.#listeners.onChange();
    const result = await runTask({ kind: 'review', board: this.#board, moves }, this.#running.signal, (share) => {
      bar.value = share;
    });
    if (typeof result === 'string') return this.#stop(result);

    const hadFocus = this.#part('.review').contains(document.activeElement);
    this.#review = result;
    this.#list(result.mistakes, moves);
    this.#stop(summaryOf(result));
    if (hadFocus) this.#part('.review .summary').focus({ preventScroll: true });
  }

  #list(mistakes: readonly Mistake[], moves: readonly Move[]): void {
    const buttons = mistakes.map((mistake) => {
      const move = moves[mistake.move - 1] ?? mistake.better;
      const label = `Move ${mistake.move}: ${markName(playerOf(mistake.move))} ${cellName(this.#board.size, move)}`;
      const button = make('button', { type: 'button' }, label);
      button.onclick = () => this.#listeners.onMistake(mistake);
      return button;
    });
    const ticks = mistakes.map(({ move }) => {
      const tick = make('i', { 'data-player': String(playerOf(move)) });
      tick.style.setProperty('--at', String(move / moves.length));
      return tick;
    });
    fill(this.#part('.review .mistakes'), buttons);
    fill(this.#part('.ticks'), ticks);
  }
}

function summaryOf({ outlooks, mistakes: { length }, cutShort }: Review): string {
  const found =
    length === 0 ? 'No mistake was found.' : `${length === 1 ? 'One move is' : `${length} moves are`} worth a look.`;
  if (cutShort) return `${found} ${CUT_SHORT}`;
  return outlooks.includes(null) ? `${found} The review sees only forced wins, so it can miss a weak move.` : found;
}
