import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StartError } from './listen.ts';

/** Opens a database in the `data` folder, or says in one line why it can't. */
export async function openIn<Database>(data: string, open: (path: string) => Promise<Database>): Promise<Database> {
  // A folder of its own, so that `data` may hold other files, and so that it can hide itself from git.
  const path = join(data, 'dynalite');
  try {
    await mkdir(path, { recursive: true });
    await writeFile(join(path, '.gitignore'), '*\n');
    return await open(path);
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
