// The slider that steps through a game, and its review.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Move } from '../../client/index.ts';
import { lineWinner, mistakeInWords, outlookInWords } from '../../core/records/words.ts';
import type { Mistake } from '../../core/review/review.ts';
import { type Board, playerOf } from '../../core/rules/board.ts';
import { MAX_BOT_SIZE } from '../../core/rules/options.ts';
import { announcement, notify } from '../state/notices.ts';
import { type Place, type Replay, replayAt } from '../state/replay.ts';
import { View } from '../state/view.ts';
import { cellName, figure, markName, moveName, reviewSummary } from '../words/board.ts';
import { runTask } from '../worker/run.ts';
import { useWork } from './hooks.ts';
import { Button } from './parts.tsx';

export interface Stepping {
  readonly view: View;
  readonly replay: Replay;
  change(place: Place): void;
}

/** A board's view, and where in its moves that is. */
export function useStepping(board: Board, moves: readonly Move[]): Stepping {
  const view = useMemo(() => new View(board.size), [board.size]);
  const place = useSignal<Place>({});
  const replay = useMemo(() => replayAt(board, moves, place.value), [moves, place.value]);
  const change = (next: Place): unknown => (place.value = { ...place.value, ...next });
  useLayoutEffect(() => {
    const { shown, line, mistake } = replay;
    const move = shown.at(-1);
    if (!('step' in place.value)) return;
    notify('');
    for (const cell of [move, line ? undefined : mistake?.better]) if (cell) view.reveal(cell);
    announcement.value = move ? `Move ${figure(move.number)}: ${moveName(board.size, move)}` : 'The empty board.';
  }, [replay.step, replay.line]);
  return { view, replay, change };
}

export function ReplayControls(stepping: Stepping): VNode {
  const { replay, change } = stepping;
  const { length, step = length, line, review, moves } = replay;
  const tick = ({ move }: Mistake): VNode => <i data-player={playerOf(move)} style={{ '--at': move / moves.length }} />;
  return (
    <>
      <div class="replay card">
        <button type="button" aria-label="Previous move" onClick={() => change({ step: step - 1 })}>
          ‹
        </button>
        <label>
          <span>{replay.title}</span>
          <input
            type="range"
            min={0}
            max={length}
            value={step}
            aria-label="Step through the game"
            onInput={(event) => change({ step: event.currentTarget.valueAsNumber })}
          />
          <b class="ticks">{!line && review?.mistakes.map(tick)}</b>
        </label>
        <button type="button" aria-label="Next move" onClick={() => change({ step: step + 1 })}>
          ›
        </button>
      </div>
      {replay.snapshot.size <= MAX_BOT_SIZE && <Review {...stepping} />}
    </>
  );
}

function findingOf({ review, line, mistake, shown, moves, snapshot: { size } }: Replay): string {
  if (line) return 'These moves were not played. They show one way to force the win.';
  if (mistake) return `${mistakeInWords(size, mistake)} Try ${cellName(size, mistake.better)}.`;
  return review && shown.length < moves.length ? outlookInWords(review.outlooks[shown.length] ?? null) : '';
}

function Review({ replay, change }: Stepping): VNode {
  const { review, mistake, line, moves } = replay;
  const { size, inARow, exact } = replay.snapshot;
  const summary = useRef<HTMLParagraphElement>(null);
  /** From 0 to 1 while the review runs. */
  const progress = useSignal<number | undefined>();
  const failure = useSignal('');
  const isRunning = progress.value !== undefined;

  useWork(
    async (signal) => {
      if (!isRunning) return;
      const result = await runTask(
        { kind: 'review', board: { size, inARow, exact }, moves },
        signal,
        (share) => (progress.value = share),
      );
      progress.value = undefined;
      failure.value = typeof result === 'string' ? result : '';
      if (typeof result === 'string') return;
      if (summary.current?.parentElement?.contains(document.activeElement))
        summary.current.focus({ preventScroll: true });
      change({ review: result });
    },
    [isRunning],
  );

  const buttonFor = (each: Mistake): VNode => (
    <button
      type="button"
      aria-current={each === mistake || undefined}
      onClick={() => change({ step: each.move, line: undefined })}
    >
      Move {each.move}: {markName(playerOf(each.move))} {cellName(size, moves[each.move - 1] ?? each.better)}
    </button>
  );
  const state = isRunning
    ? 'Looking for forced wins in each position…'
    : review
      ? reviewSummary(review)
      : failure.value;
  return (
    <section class="review" aria-label="Review">
      <p class="finding" role="status">
        {findingOf(replay) || null}
      </p>
      {mistake && (
        <Button act={() => change(line ? { step: line.move, line: undefined } : { step: 1, line: mistake })}>
          {line ? 'Back to the game' : `Show how ${markName(lineWinner(mistake))} wins`}
        </Button>
      )}
      <p class="summary hint" role="status" tabIndex={-1} ref={summary}>
        {state || null}
      </p>
      {!review && (
        <Button act={() => (progress.value = isRunning ? undefined : 0)}>
          {isRunning ? 'Stop the review' : 'Review the game'}
        </Button>
      )}
      {isRunning && <progress aria-label="Progress of the review" value={progress.value} />}
      <div class="mistakes">{review?.mistakes.map(buttonFor)}</div>
    </section>
  );
}
