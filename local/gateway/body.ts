// Only a few large bodies are in memory at once. The others wait in their senders' buffers.
import type { IncomingMessage, ServerResponse } from 'node:http';
import pLimit, { type LimitFunction } from 'p-limit';
import { MAX_BODY_BYTES, MAX_JUDGE_BYTES } from '../../core/contract/limits.ts';
import { MAX_WAIT_MS } from '../busy.ts';

export const LARGE_BODIES = 3;

export interface Room {
  readonly enter: LimitFunction;
  /** They are used again, because garbage of this size would pile up faster than it is collected. */
  readonly buffers: Buffer[];
  /** A server that is stopping begins no more large bodies. */
  readonly isOpen: () => boolean;
}

export const newRoom = (isOpen: Room['isOpen']): Room => ({ enter: pLimit(LARGE_BODIES), buffers: [], isOpen });

/**
 * Gives up as soon as the body is over the limit or has waited too long. Copy what it resolves to at once, since a large
 * body's buffer goes to another.
 */
export function readBody(
  request: IncomingMessage,
  response: ServerResponse,
  limit: number,
  room: Room,
): Promise<Buffer | 'too large' | 'no room'> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    let large: Buffer | undefined;
    let isWanted = true;
    const onEnd = (): void => resolve(large?.subarray(0, length) ?? Buffer.concat(chunks, length));

    function giveUp(reason: 'too large' | 'no room'): void {
      request.off('data', onData).off('end', onEnd);
      isWanted = false;
      resolve(reason);
    }

    function onData(chunk: Buffer): void {
      if (large) chunk.copy(large, length);
      else chunks.push(chunk);
      length += chunk.length;
      if (length > limit) giveUp('too large');
      else if (length > MAX_BODY_BYTES && !large) waitForRoom();
    }

    function waitForRoom(): void {
      // The whole body may have come with this chunk, and must not be handled before its turn.
      request.pause().off('end', onEnd);
      const waiting = setTimeout(giveUp, MAX_WAIT_MS, 'no room').unref();
      room.enter(async () => {
        clearTimeout(waiting);
        if (!isWanted || request.socket.destroyed) return;
        if (!room.isOpen()) return giveUp('no room');
        const buffer = room.buffers.pop() ?? Buffer.allocUnsafe(MAX_JUDGE_BYTES);
        Buffer.concat(chunks).copy(buffer);
        large = buffer;
        if (request.readableEnded) onEnd();
        request.on('end', onEnd).resume();
        await answeredOrGone(request, response);
        giveUp('no room');
        room.buffers.push(buffer);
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
