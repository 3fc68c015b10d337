import { on, once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { PushMessage } from '../../core/contract/answers.ts';
import { Fault, type Game, newGame, reasonOf, repeater, send, type Target } from './deployment.ts';

/** Lambda reads a stream from its end, some time after a deployment, so a first move may never be pushed. */
const MOVES = 20;

export async function checkPush(target: Target): Promise<string | undefined> {
  const live = await send<{ url: string }>(target, 'GET', '/v1/live', [200, 404]);
  if (live.status === 404) {
    if (target.needsPush) throw new Fault('GET /v1/live answered 404, so the push stack is not deployed.');
    return 'It is not deployed, so clients poll. With --push this is a failure.';
  }
  const game = await newGame(target, { size: MOVES });
  const socket = await open(live.body.url, target.patienceMs).catch((error: unknown) => {
    throw new Fault(`The WebSocket at ${live.body.url} did not open: ${reasonOf(error)}.`);
  });
  try {
    await watchAndMove(socket, game, target.patienceMs);
    return undefined;
  } finally {
    socket.on('error', () => {}).terminate();
  }
}

/** The handshake is a request, and is throttled like any other. */
async function open(url: string, patienceMs: number): Promise<WebSocket> {
  const again = repeater(patienceMs);
  for (;;) {
    const socket = new WebSocket(url, { handshakeTimeout: patienceMs });
    const [, refusal]: IncomingMessage[] = await Promise.race([
      once(socket, 'open'),
      once(socket, 'unexpected-response'),
    ]);
    if (!refusal) return socket;
    socket.on('error', () => {}).terminate();
    if (!(await again(refusal.statusCode))) throw new Error(`it was answered with ${refusal.statusCode}`);
  }
}

async function watchAndMove(socket: WebSocket, game: Game, patienceMs: number): Promise<void> {
  const watched = hear(socket, 0, patienceMs, "A watch was not answered. Look at the socket function's log.");
  socket.send(JSON.stringify({ action: 'watch', game: game.id }));
  await watched;

  const over = new AbortController();
  const silence = "No move reached the watcher. Look at the fanout function's log, and at its stream's trigger.";
  try {
    await Promise.all([
      hear(socket, 1, patienceMs, silence).then(() => over.abort()),
      keepMoving(game, patienceMs / MOVES, over.signal),
    ]);
  } finally {
    over.abort();
  }
}

async function keepMoving(game: Game, everyMs: number, signal: AbortSignal): Promise<void> {
  for (let number = 1; number <= MOVES && !signal.aborted; number++) {
    await game.move(number, 0, number - 1);
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}

/** Waits for a game with at least so many moves. */
async function hear(socket: WebSocket, moves: number, patienceMs: number, silence: string): Promise<void> {
  const signal = AbortSignal.timeout(patienceMs);
  try {
    for await (const [data] of on(socket, 'message', { signal, close: ['close'] })) {
      // The gateway speaks for a function that has crashed, in a shape of its own.
      const message: PushMessage | { type: undefined; message: string } = JSON.parse(String(data));
      if (message.type === 'problem') throw new Fault(`The watch was refused: ${message.problem.detail}`);
      if (message.type !== 'game') throw new Fault(`The WebSocket's gateway said: ${message.message}.`);
      if (message.game.moveCount >= moves) return;
    }
  } catch (error) {
    throw signal.aborted ? new Fault(silence) : error;
  }
  throw new Fault('The WebSocket was closed from the other end.');
}
