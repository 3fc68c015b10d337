// From the local server's folder to a backup, and back.
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { StartError } from '../options.ts';
import { logOf, requireIntact } from '../sqlite/damage.ts';
import { isBeingBackedUp, pathsIn, syncFolder } from '../sqlite/data-folder.ts';
import { isLocked, tryLock } from '../sqlite/database.ts';
import { giveToOwnerOf, makeFolder } from '../sqlite/permissions.ts';
import { withDraft } from './drafts.ts';
import { type Backup, copyDatabase, readBackup, writeBackup } from './file.ts';
import type { Restoring } from './renew.ts';

export async function backUpFolder(data: string, target: string): Promise<Backup> {
  const { folder, file, lock } = pathsIn(data);
  if (!existsSync(file))
    throw new StartError(`There is no ${file}. Name the server's folder with --data, and start it once.`);
  if (!existsSync(lock)) {
    tryLock(lock, 'exclusive')?.close();
    giveToOwnerOf(folder, lock);
  }
  // It keeps a server from starting, and by being shared tells that server why.
  const held = tryLock(lock, 'shared');
  try {
    // A running server has checked its files, and they change as they are read.
    if (held) requireIntact(file);
    return await writeBackup(target, (draft) => copyDatabase(file, !held, draft).then(() => []));
  } catch (error) {
    if (!isLocked(error)) throw error;
    throw new StartError(
      `The server in ${data} can't share its file, as when it has started on a full disk. Stop it first.`,
    );
  } finally {
    held?.close();
  }
}

export interface Restored {
  /** How many games have lost their expiry. */
  readonly lifted: number;
  /** The folder that now has what was replaced, if there was anything. */
  readonly kept?: string;
}

export async function restoreFolder(data: string, source: string, restoring: Restoring): Promise<Restored> {
  const { folder, file, lock } = pathsIn(data);
  requireIntact(source);
  const owners = existsSync(folder) ? folder : data;
  await makeFolder(folder);
  const held = tryLock(lock, 'exclusive');
  if (!held) {
    const why = isBeingBackedUp(data) ? 'being backed up. Wait for that' : 'in use by a server. Stop it first';
    throw new StartError(`The folder ${data} is ${why}.`);
  }
  try {
    giveToOwnerOf(owners, folder, lock);
    // The database goes first: without it no server starts, while without its log one would start and lack moves.
    const replaced = [file, logOf(file), `${file}-shm`].filter(existsSync);
    const kept = replaced[0] && join(folder, `replaced-${new Date().toISOString().replaceAll(':', '-')}`);
    return await withDraft(folder, async (draft) => {
      const lifted = await readBackup(source, draft, restoring);
      giveToOwnerOf(folder, draft);
      // With no pause in between, in which a signal could be heeded.
      if (kept) {
        mkdirSync(kept, { mode: 0o700 });
        giveToOwnerOf(folder, kept);
        for (const old of replaced) renameSync(old, join(kept, basename(old)));
        syncFolder(folder);
      }
      renameSync(draft, file);
      syncFolder(folder);
      return { lifted, kept };
    });
  } finally {
    held.close();
  }
}
