import { on, once } from 'node:events';
import { WebSocket } from 'ws';

/** A raw WebSocket to a local server, whose messages are read one at a time. */
export async function connectWatcher(api) {
  const socket = new WebSocket((await api.call('GET', '/v1/live')).body.url);
  const messages = on(socket, 'message');
  await once(socket, 'open');
  const send = (message) => socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  const next = async () => JSON.parse((await messages.next()).value[0]);
  return {
    socket,
    send,
    next,
    watch(game) {
      send({ action: 'watch', game });
      return next();
    },
    /** Reads on until a message has at least this version of a game. */
    async reach(version) {
      for (;;) {
        const { game } = await next();
        if (game?.version >= version) return game;
      }
    },
  };
}
