import dynalite from 'dynalite';
import { prepareFolder } from './data-folder.ts';
import { listen, type Running } from './listen.ts';

/** Serves dynalite on a free port, for functions in other processes. Without a `data` folder it keeps its tables in memory. */
export async function startEngine({
  data,
  host = '127.0.0.1',
}: {
  data?: string;
  host?: string;
} = {}): Promise<Running> {
  const server = dynalite({ path: data && (await prepareFolder(data)), createTableMs: 0 });
  // dynalite rethrows a request's error, so a caller that died in mid-request would take the engine with it.
  server.on('request', (request) => request.removeAllListeners('error'));
  return listen(server, host, 0);
}
