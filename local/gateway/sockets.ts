import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { WebSocket, WebSocketServer } from 'ws';
import type { Post } from '../../lambdas/push/post.ts';
import type { SocketEvent, SocketFunction } from '../../lambdas/push/socket.ts';

export const SOCKET_PATH = '/v1/live';

/** API Gateway's limit on a frame. `ws` can limit only a whole message, and no valid one is half as long. */
const MAX_MESSAGE_BYTES = 32 * 1024;

/** A watcher that has left this much unread is cut off, and catches up when it reconnects. */
const MAX_UNREAD_BYTES = 1024 * 1024;

/** API Gateway's limit on a socket's life. The watchers' table counts on it, and forgets a socket some time later. */
const MAX_SOCKET_MS = 2 * 60 * 60 * 1000;

/** API Gateway's limit on silence, in both directions. */
const MAX_IDLE_MS = 10 * 60 * 1000;

/** Proxies close a connection that has been quiet for a minute, and some for half of one. */
const PING_MS = 20_000;

const CLOSE = { goingAway: 1001, notText: 1003 } as const;

export interface Sockets {
  readonly post: Post;
  isEmpty(): boolean;
  /** Accepts WebSockets on a server, and turns what happens on them into events. */
  attach(server: Server, handler: SocketFunction): void;
  /** Closes every socket, and waits until their events are handled. */
  close(): Promise<void>;
}

/** Does locally what a WebSocket API does. */
export function createSockets(idleMs = MAX_IDLE_MS, pingMs = PING_MS): Sockets {
  const sockets = new Map<string, { socket: WebSocket; idle: NodeJS.Timeout; ended: Promise<void> }>();
  const acceptor = new WebSocketServer({
    noServer: true,
    path: SOCKET_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    clientTracking: false,
  });

  function accept(socket: WebSocket, handler: SocketFunction): void {
    const connectionId = randomUUID();
    let queue: Promise<unknown> = Promise.resolve();
    const enqueue = (eventType: SocketEvent['requestContext']['eventType'], body?: string): Promise<unknown> => {
      const event = {
        requestContext: { eventType, connectionId, requestId: randomUUID() },
        body,
        isBase64Encoded: false,
      };
      queue = queue.then(() => handler(event));
      return queue;
    };

    const idle = setTimeout(() => socket.close(CLOSE.goingAway), idleMs);
    enqueue('CONNECT');
    socket.on('ping', () => idle.refresh());
    socket.on('message', async (data, isBinary) => {
      if (isBinary) return socket.close(CLOSE.notText);
      idle.refresh();
      // Nothing more is read until the queue is empty, which bounds what one socket can pile up.
      socket.pause();
      const handled = enqueue('MESSAGE', String(data));
      await handled;
      if (handled === queue) socket.resume();
    });
    // `ws` closes a socket after a protocol error, and only needs someone to have heard of it.
    socket.on('error', () => {});
    const limit = setTimeout(() => socket.close(CLOSE.goingAway), MAX_SOCKET_MS);
    const pinging = setInterval(() => socket.ping(), pingMs);
    const ended = new Promise((resolve) => socket.on('close', resolve)).then(async () => {
      clearInterval(pinging);
      clearTimeout(limit);
      clearTimeout(idle);
      await enqueue('DISCONNECT');
      sockets.delete(connectionId);
    });
    sockets.set(connectionId, { socket, idle, ended });
  }

  return {
    async post(connectionId, text) {
      const { socket, idle } = sockets.get(connectionId) ?? {};
      if (socket && socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
      if (socket?.readyState !== WebSocket.OPEN) return false;
      socket.send(text);
      idle?.refresh();
      return true;
    },
    isEmpty: () => sockets.size === 0,
    attach(server, handler) {
      server.on('upgrade', (request, stream, head) =>
        acceptor.handleUpgrade(request, stream, head, (socket) => accept(socket, handler)),
      );
    },
    async close() {
      acceptor.close();
      for (const { socket } of sockets.values()) socket.terminate();
      await Promise.all([...sockets.values()].map(({ ended }) => ended));
    },
  };
}
