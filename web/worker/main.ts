// The worker: reading records and reviewing games take too long for the page's thread, and too much code for its first load.

import { faultIn } from '../../core/records/fault.ts';
import { firstRecordsIn, MAX_RECORD_BYTES } from '../../core/records/read.ts';
import { type GameRecord, RecordError, type RecordOptions } from '../../core/records/record.ts';
import { type Review, review } from '../../core/review/review.ts';
import type { Board, Cell } from '../../core/rules/board.ts';
import { judge } from '../../core/rules/judge.ts';
import { OptionsError } from '../../core/rules/options.ts';
import { IllegalMoveError } from '../../core/rules/tic-tac-toe.ts';

export type Task =
  | { readonly kind: 'read'; readonly source: Blob; readonly options: RecordOptions; readonly most: number }
  | { readonly kind: 'review'; readonly board: Board; readonly moves: readonly Cell[] };

export interface CheckedRecord extends GameRecord {
  /** Names its first illegal move, if it has one. `moves` then has those before it. */
  readonly fault?: string;
}

export interface Results {
  readonly read: CheckedRecord[];
  readonly review: Review;
}

/** `progress` is from 0 to 1. */
export type Report<Result> = { readonly progress: number } | { readonly refusal: string } | { readonly result: Result };

const report = (message: Report<Results[Task['kind']]>): void => postMessage(message);

async function perform(task: Task): Promise<Results[Task['kind']]> {
  if (task.kind === 'review') {
    return review(task.moves, { ...task.board, onProgress: (done, total) => report({ progress: done / total }) });
  }
  // Four bytes past the limit are enough to be refused, also after a byte-order mark has been dropped.
  const text = await task.source.slice(0, MAX_RECORD_BYTES + 4).text();
  return firstRecordsIn(text, task.options, task.most).map(checked);
}

function checked(record: GameRecord): CheckedRecord {
  const { size, inARow, exact, moves } = record;
  try {
    judge(moves, { size, inARow, exact });
    return record;
  } catch (error) {
    const legal = error instanceof IllegalMoveError ? error.move - 1 : 0;
    return { ...record, moves: moves.slice(0, legal), recorded: null, fault: faultIn(record, error) };
  }
}

addEventListener('message', async ({ data }: MessageEvent<Task>) => {
  try {
    report({ result: await perform(data) });
  } catch (error) {
    if (error instanceof RecordError || error instanceof OptionsError) report({ refusal: error.message });
    else reportError(error);
  }
});
