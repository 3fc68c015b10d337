// A backup is one SQLite file, written by SQLite from a single moment of the database, and checked item by item.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { StartError } from '../options.ts';
import { logOf, requireIntact } from './damage.ts';
import { pathsIn, syncFolder } from './data-folder.ts';
import { isLocked, lockFile, openSqlite, quotedUri, type Sqlite } from './database.ts';
import { checkEveryItem } from './rows.ts';

/** SQLite's `application_id`, and its place in the file. Only a file that has it may be written over. */
const BACKUP_ID = { text: 'TTTB', at: 68 };

/** Resolves to the number of items. */
export async function backUp(data: string, target: string): Promise<number> {
  const { file, lock } = pathsIn(data);
  if (!existsSync(file))
    throw new StartError(`There is no ${file}. Name the server's folder with --data, and start it once.`);
  if (existsSync(target) && !(await isBackup(target))) {
    throw new StartError(`${target} exists, and is not a backup. Choose another name.`);
  }
  const held = tryLock(lock);
  try {
    // A running server has checked its files, and they change as they are read.
    if (held) requireIntact(file);
    return await withCopy(file, !held, dirname(target), async (copy) => {
      await setId(copy, BACKUP_ID.text);
      await rename(copy, target);
    });
  } catch (error) {
    if (!isLocked(error)) throw error;
    throw new StartError(
      `The server in ${data} can't share its file, as when it has started on a full disk. Stop it first.`,
    );
  } finally {
    held?.close();
  }
}

/** Resolves to the folder that now has what was replaced, if there was anything. */
export async function restore(data: string, source: string): Promise<string | undefined> {
  const { folder, file, lock } = pathsIn(data);
  requireIntact(source);
  await mkdir(folder, { recursive: true });
  const held = tryLock(lock);
  if (!held) throw new StartError(`The folder ${data} is in use by a server. Stop it first.`);
  // The database goes first: without it no server starts, while without its log one would start and lack moves.
  const replaced = [file, logOf(file), `${file}-shm`].filter(existsSync);
  const kept = join(folder, `replaced-${new Date().toISOString().replaceAll(':', '-')}`);
  try {
    await withCopy(source, false, folder, async (copy) => {
      await setId(copy, '\0\0\0\0');
      if (replaced.length > 0) await mkdir(kept);
      for (const old of replaced) await rename(old, join(kept, basename(old)));
      await syncFolder(folder);
      await rename(copy, file);
    });
  } finally {
    held.close();
  }
  return replaced.length > 0 ? kept : undefined;
}

function tryLock(lock: string): Pick<Sqlite, 'close'> | undefined {
  try {
    return lockFile(lock, 'exclusive');
  } catch (error) {
    if (isLocked(error)) return undefined;
    throw error;
  }
}

/** Makes a checked copy under `folder`, which `place` gives its name. Resolves to the number of items. */
async function withCopy(
  source: string,
  isShared: boolean,
  folder: string,
  place: (copy: string) => Promise<void>,
): Promise<number> {
  const scratch = await mkdtemp(join(folder, '.draft-'));
  const copy = join(scratch, 'games.db');
  try {
    reading(source, isShared, (database) => database.exec(`VACUUM data INTO ${quotedUri(copy)}`));
    requireIntact(copy);
    const count = reading(copy, false, (database) => checkEveryItem({ ...database, name: source }));
    await place(copy);
    await syncFolder(folder);
    return count;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function reading<Result>(file: string, isShared: boolean, read: (database: Sqlite) => Result): Result {
  const database = openSqlite(file, 'ro', isShared);
  try {
    return read(database);
  } finally {
    database.close();
  }
}

async function setId(file: string, id: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle
    .write(id, BACKUP_ID.at)
    .then(() => handle.sync())
    .finally(() => handle.close());
}

async function isBackup(file: string): Promise<boolean> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, BACKUP_ID.at).finally(() => handle.close());
  return buffer.toString() === BACKUP_ID.text;
}
