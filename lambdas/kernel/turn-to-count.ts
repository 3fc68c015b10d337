// Readers who find the same games to count let one of them do it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease } from '../store/leagues/lease.ts';
import { unlessUnavailable } from '../store/table.ts';
import type { Context } from './context.ts';

/** A batch takes far less, and the lease is renewed for each. */
const LEASE_MS = 2000;

/** They add up to about a lease, so a holder who has died is not waited for longer, whatever the clocks say. */
const PAUSES_MS = [25, 50, 100, 200, 400, 400, 400, 400];

/** A reader who has lost so often counts beside the others. */
const MOST_WAITS = 3;

export interface TurnToCount {
  /** False if someone else has it. */
  tryToTake(): Promise<boolean>;
  /** False if it had to wait for someone else, who has probably done the work. */
  take(): Promise<boolean>;
  waitForOthers(): Promise<void>;
  end(): Promise<void>;
}

export function turnToCount({ now, pause = sleep }: Context, lease: Lease): TurnToCount {
  let own: number | undefined;
  let abandoned: number | undefined;
  let waits = 0;
  const isAnothers = (until: number | undefined): boolean => ![own, abandoned].includes(until) && (until ?? 0) > now();

  async function tryToTake(): Promise<boolean> {
    const found = own ?? (await lease.read());
    const until = now() + LEASE_MS;
    own = !isAnothers(found) && (await lease.take(found, until)) ? until : undefined;
    return own !== undefined;
  }

  async function waitForOthers(): Promise<void> {
    let until = await lease.read();
    for (let polls = 0; isAnothers(until); ) {
      await pause(PAUSES_MS[polls++] ?? 0);
      const before = until;
      until = await lease.read();
      if (until !== before) polls = Math.min(polls, PAUSES_MS.length / 2);
      else if (polls === PAUSES_MS.length) abandoned = until;
    }
  }

  return {
    tryToTake,
    waitForOthers,
    async take() {
      if ((await tryToTake()) || ++waits > MOST_WAITS) return true;
      await waitForOthers();
      return false;
    },
    async end() {
      if (own) await lease.release().catch(unlessUnavailable);
    },
  };
}
