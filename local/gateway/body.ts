// Only a few large bodies are in memory at once. The others wait in their senders' buffers.
import type { IncomingMessage, ServerResponse } from 'node:http';
import pLimit, { type LimitFunction } from 'p-limit';
import { MAX_BODY_BYTES } from '../../core/contract/limits.ts';
import { MAX_WAIT_MS } from '../busy.ts';

const LARGE_BODIES = 4;

export type Room = LimitFunction;

export const newRoom = (): Room => pLimit(LARGE_BODIES);

/** Gives up, and lets go of what it has read, as soon as the body is over the limit or has waited too long. */
export function readBody(
  request: IncomingMessage,
  response: ServerResponse,
  limit: number,
  room: Room,
): Promise<Buffer | 'too large' | 'no room'> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    let waiting: NodeJS.Timeout | undefined;
    let hasGivenUp = false;
    const onEnd = (): void => resolve(Buffer.concat(chunks.splice(0), length));

    function giveUp(reason: 'too large' | 'no room'): void {
      request.off('data', onData).off('end', onEnd);
      chunks.length = 0;
      hasGivenUp = true;
      resolve(reason);
    }

    function onData(chunk: Buffer): void {
      length += chunk.length;
      chunks.push(chunk);
      if (length > limit) giveUp('too large');
      else if (length > MAX_BODY_BYTES && !waiting) waitForRoom();
    }

    function waitForRoom(): void {
      request.pause();
      waiting = setTimeout(giveUp, MAX_WAIT_MS, 'no room').unref();
      room(async () => {
        clearTimeout(waiting);
        if (hasGivenUp || request.socket.destroyed) return;
        request.resume();
        await answeredOrGone(request, response);
      });
    }
    request.on('data', onData).on('end', onEnd).on('error', reject);
  });
}

/** A response that waits behind another on its connection is not told when that closes. */
function answeredOrGone({ socket }: IncomingMessage, response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    socket.once('close', resolve);
    response.once('close', () => {
      socket.off('close', resolve);
      resolve();
    });
  });
}
