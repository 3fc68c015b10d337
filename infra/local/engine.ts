import dynalite from 'dynalite';
import { listen, type Running } from './listen.ts';

/** Serves dynalite on a free port, for functions in other processes. It keeps its tables in memory. */
export function startEngine({ host = '127.0.0.1' }: { host?: string } = {}): Promise<Running> {
  const server = dynalite({ createTableMs: 0 });
  // dynalite rethrows a request's error, so a caller that died in mid-request would take the engine with it.
  server.on('request', (request) => request.removeAllListeners('error'));
  return listen(server, host, 0);
}
