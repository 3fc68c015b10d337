// Notices when a server with a data folder could take no move: it was stopped, killed, asleep or unable to write.
import type { Outage } from '../core/rules/clock.ts';
import { HEAD_SORT_KEY } from '../lambdas/store/head.ts';
import { type Outages, outageItem, readOutages } from '../lambdas/store/outages.ts';
import { type Item, type Table, UnavailableError } from '../lambdas/store/table.ts';
import { ALIVE } from './notes.ts';
import { withWrites } from './stream.ts';

const TICK_MS = 1000;

/** A longer time between two looks at the clock is one in which the process did not run. */
const LONGEST_GAP_MS = 2 * TICK_MS;

export interface OutageWatch {
  /** Only writes through this table are watched. */
  readonly table: Table;
  /** They are always up to date, also before they have been stored. */
  readonly outages: Outages;
  /** The first call notes that the server has stopped taking moves. */
  close(): Promise<void>;
}

/** `timed` are the heads that have a deadline. An outage began at the last note, which is made only while a turn runs. */
export async function watchForOutages(
  plain: Table,
  timed: readonly Item[],
  onError: (error: unknown) => void,
): Promise<OutageWatch> {
  const ended = (await readOutages(plain, 0).catch(onError)) ?? [];
  const unsaved = new Set<Outage>();
  /** For each game in which a turn is running, its expiry. */
  const running = new Map<string, number>();
  const note = await plain.get(ALIVE).catch(onError);
  let seenAt = Date.now();
  let wroteAt = seenAt;
  let failingSince: number | undefined;
  let closed: Promise<void> | undefined;

  function follow({ pk, deadline, awaited, expiresAt }: Item): void {
    if (deadline && !awaited) running.set(pk, Number(expiresAt ?? Infinity));
    else running.delete(pk);
  }

  function isTurnRunning(): boolean {
    for (const [game, expiresAt] of running) {
      if (expiresAt > seenAt) return true;
      running.delete(game);
    }
    return false;
  }

  function end(from: number, to: number): void {
    const outage = { from: Math.max(from, ended.at(-1)?.to ?? 0), to };
    if (outage.from >= to || !isTurnRunning()) return;
    ended.push(outage);
    unsaved.add(outage);
  }

  function lookAtClock(): void {
    const before = seenAt;
    seenAt = Date.now();
    if (seenAt - before > LONGEST_GAP_MS && failingSince === undefined) end(before, seenAt);
  }

  const table = withWrites(plain, async (item, write) => {
    const isMade = await write.catch((error: unknown) => {
      if (error instanceof UnavailableError) failingSince ??= wroteAt;
      throw error;
    });
    if (!isMade) return false;
    lookAtClock();
    if (failingSince !== undefined) end(failingSince, seenAt);
    failingSince = undefined;
    wroteAt = seenAt;
    if (item.sk === HEAD_SORT_KEY) follow(item);
    return true;
  });

  /** Outages go first, so that a crash leaves either them or the old note. A full disk is itself noticed as an outage. */
  async function save(): Promise<void> {
    lookAtClock();
    const at = failingSince ?? seenAt;
    try {
      for (const outage of unsaved) if (await table.put(outageItem(outage))) unsaved.delete(outage);
      await table.put({ ...ALIVE, at });
    } catch (error) {
      if (!(error instanceof UnavailableError)) onError(error);
    }
  }

  async function since(start: number): Promise<Outage[]> {
    lookAtClock();
    const recent = ended.slice(ended.findLastIndex(({ to }) => Number(to) <= start) + 1);
    return failingSince === undefined ? recent : [...recent, { from: failingSince, to: null }];
  }

  timed.forEach(follow);
  if (note) end(Number(note.at), seenAt);
  await save();
  const ticking = setInterval(() => (isTurnRunning() || unsaved.size > 0 ? save() : lookAtClock()), TICK_MS).unref();
  return {
    table,
    outages: { since, recall: since },
    close() {
      clearInterval(ticking);
      closed ??= save();
      return closed;
    },
  };
}

export const NO_OUTAGES: Outages = { since: async () => [], recall: async () => [] };
