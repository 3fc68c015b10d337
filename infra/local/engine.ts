import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import dynalite from 'dynalite';
import { Level } from 'level';
import { listen, type Running, StartError } from './listen.ts';

/** Starts the embedded DynamoDB on a free port. Without a `data` folder it keeps its tables in memory. */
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

/** dynalite opens its database on the first request, and crashes if it can't. So try it here first. */
async function prepareFolder(data: string): Promise<string> {
  // A folder of its own, so that `data` may hold other files, and so that it can hide itself from git.
  const path = join(data, 'dynalite');
  try {
    await mkdir(path, { recursive: true });
    await writeFile(join(path, '.gitignore'), '*\n');
    const database = new Level(path);
    await database.open();
    await database.close();
    return path;
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    if (cause instanceof Error && 'code' in cause && cause.code === 'LEVEL_LOCKED') {
      throw new StartError(
        `The folder ${data} is in use by another server. Stop it, or choose another folder with --data.`,
      );
    }
    throw new StartError(`Can't keep games in ${data} (${cause}). Choose another folder with --data.`);
  }
}
