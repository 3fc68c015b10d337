// On Lambda each request has a process to itself. Here all share one thread, so costly ones take turns between the moves.
import { setImmediate as nextRound } from 'node:timers/promises';
import { REQUEST_TIME_LIMIT_MS } from '../lambdas/store/dynamodb.ts';
import { type Table, UnavailableError } from '../lambdas/store/table.ts';

/** How much of each round of the event loop all costly work may use together. */
const SHARE_MS = 4;

let shareEndsAt: number | undefined;

/** Resolves in the first round of the event loop that has time left for the caller, in the order of the calls. */
export async function takeTurn(): Promise<void> {
  do {
    await nextRound();
    if (shareEndsAt !== undefined) continue;
    shareEndsAt = performance.now() + SHARE_MS;
    setImmediate(() => {
      shareEndsAt = undefined;
    });
  } while (performance.now() > shareEndsAt);
}

/** One request's table, on which each read waits for a turn. Like DynamoDB's, it has a time limit. */
export function inTurns(table: Table): Table {
  let deadline = performance.now() + REQUEST_TIME_LIMIT_MS;
  const inTurn =
    <Call extends unknown[], Found>(read: (...call: Call) => Promise<Found>) =>
    async (...call: Call): Promise<Found> => {
      await takeTurn();
      if (performance.now() > deadline)
        throw new UnavailableError(`The request has had its ${REQUEST_TIME_LIMIT_MS} ms.`);
      return read(...call);
    };
  return {
    ...table,
    get: inTurn(table.get),
    getEach: inTurn(table.getEach),
    getRange: inTurn(table.getRange),
    addTime(ms) {
      deadline += ms;
      table.addTime?.(ms);
    },
  };
}
