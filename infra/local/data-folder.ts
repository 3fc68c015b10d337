import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Level } from 'level';
import { StartError } from './listen.ts';

/** Where dynalite may keep its database. It crashes on a folder that it can't open, so that is tried here first. */
export async function prepareFolder(data: string): Promise<string> {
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
