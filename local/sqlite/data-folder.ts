import { closeSync, existsSync, fsyncSync, openSync, statfsSync } from 'node:fs';
import { access, constants, mkdir, mkdtemp, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UnavailableError, UnreadableItemError } from '../../lambdas/store/table.ts';
import { removeAbandonedDrafts } from '../backup/drafts.ts';
import { StartError } from '../options.ts';
import { logOf, requireIntact } from './damage.ts';
import { isLocked, lockFile, openSqlite, type Sqlite, tryLock } from './database.ts';
import { migrate } from './migration.ts';
import { keepPrivate, makeFolder } from './permissions.ts';
import { createSchema } from './rows.ts';
import { onSqlite } from './table.ts';

/** `fullfsync` is for macOS, where a plain sync stops at the drive's cache. */
const SYNCED = 'PRAGMA data.synchronous = FULL; PRAGMA fullfsync = ON';
const LOGGED = 'PRAGMA data.journal_mode = WAL';

interface Paths {
  /** A folder of its own, so that `data` may hold other files, and so that it can hide itself from git. */
  readonly folder: string;
  readonly file: string;
  /** Tells a database that has gone missing from one that was never made. */
  readonly witness: string;
  readonly lock: string;
}

export function pathsIn(data: string): Paths {
  const folder = join(data, 'sqlite');
  return { folder, file: join(folder, 'games.db'), witness: join(folder, 'created'), lock: join(folder, 'lock') };
}

/** The database in the `data` folder, which is this server's until it is closed. Says in one line why it can't be. */
export async function openDataFolder(data: string, upgrade?: (database: Sqlite) => unknown): Promise<Sqlite> {
  const { folder, file, witness, lock } = pathsIn(data);
  const opened: Pick<Sqlite, 'close'>[] = [];
  const close = (): void => {
    for (const part of opened.splice(0).reverse()) part.close();
  };

  try {
    await makeFolder(folder);
    // SQLite would open what it can't write for reading, or say "disk I/O error".
    for (const path of [folder, lock, file, logOf(file)].filter(existsSync)) await access(path, constants.W_OK);
    opened.push(lockFile(lock, 'exclusive'));
    await ensureFile(join(folder, '.gitignore'), '*\n');
    if (![file, logOf(file), witness].some(existsSync)) await create(data, folder, file);
    requireIntact(file);
    await ensureFile(witness, '');
    await rm(join(folder, 'drafts'), { recursive: true, force: true, maxRetries: 3 });
    removeAbandonedDrafts(folder);
    keepPrivate(folder, file, logOf(file), `${file}-shm`);

    const database = openForServing(file);
    opened.push(database);
    database.exec(`${SYNCED}; ${LOGGED}`);
    upgrade?.(database);
    return { ...database, close };
  } catch (error) {
    close();
    throw explain(error, data);
  }
}

/** Shared, so that a backup can read it meanwhile. A full disk has no room for that, but reads must go on. */
function openForServing(file: string): Sqlite {
  try {
    return openSqlite(file, 'rw', true);
  } catch (error) {
    if (error instanceof UnavailableError) return openSqlite(file);
    throw error;
  }
}

/** The database takes its name in one step, once it is whole, so a start that is killed before then has done nothing. */
async function create(data: string, folder: string, file: string): Promise<void> {
  const drafts = join(folder, 'drafts');
  await rm(drafts, { recursive: true, force: true, maxRetries: 3 });
  await mkdir(drafts);
  // Under a new name, because the engine of a start that was killed may outlive it by a moment.
  const scratch = await mkdtemp(join(drafts, 'draft-'));
  const draft = join(scratch, 'games.db');
  try {
    const database = openSqlite(draft, 'rwc');
    try {
      database.exec(SYNCED);
      await migrate(data, scratch, onSqlite(createSchema(database)));
      // Last, so that every item is in the file itself, and none in a log that the renaming would leave behind.
      database.exec(LOGGED);
    } finally {
      database.close();
    }
    await rename(draft, file);
    for (const each of [folder, data]) syncFolder(each);
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Writes only what is missing, so that a server can start on a full disk. */
async function ensureFile(path: string, text: string): Promise<void> {
  const size = existsSync(path) ? (await stat(path)).size : -1;
  if (size < text.length) await writeFile(path, text);
}

export function syncFolder(path: string): void {
  // Windows can't sync a folder.
  if (process.platform === 'win32') return;
  const handle = openSync(path, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

export const reasonOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ');

/** For a folder that is locked. Only a backup shares the lock. */
export function isBeingBackedUp(data: string): boolean {
  const shared = tryLock(pathsIn(data).lock, 'shared');
  shared?.close();
  return shared !== undefined;
}

function explain(error: unknown, data: string): StartError {
  if (error instanceof StartError) return error;
  if (isLocked(error)) {
    return new StartError(
      error instanceof Error && error.message.startsWith(pathsIn(data).lock) && isBeingBackedUp(data)
        ? `The folder ${data} is being backed up. Start again when that is done.`
        : `The folder ${data} is in use by another server, or a restore. Stop it, or choose another folder with --data.`,
    );
  }
  const reason = reasonOf(error);
  if (error instanceof UnreadableItemError) {
    return new StartError(
      `${reason} Nothing was deleted. Restore ${pathsIn(data).folder} from a backup, or move it away to start without its games.`,
    );
  }
  const cannot = `Can't keep games in ${data} (${reason}).`;
  if (/^(EACCES|EPERM|EROFS)\b/.test(reason))
    return new StartError(`${cannot} It is read-only for this user. Make it writable.`);
  if (/^(ENOSPC|EDQUOT|EFBIG)\b|disk is full/.test(reason) || (existsSync(data) && statfsSync(data).bavail === 0)) {
    return new StartError(`${cannot} Its disk is full. Free some space, and start again.`);
  }
  return new StartError(`${cannot} Choose another folder with --data.`);
}
