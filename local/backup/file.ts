// A backup is one SQLite file, with the items of a single moment. It is the same for a folder and for a table.
import { existsSync, statSync } from 'node:fs';
import { chmod, open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Key, UnreadableItemError } from '../../lambdas/store/table.ts';
import { ALIVE, NOTES } from '../notes.ts';
import { StartError } from '../options.ts';
import { requireIntact } from '../sqlite/damage.ts';
import { syncFolder } from '../sqlite/data-folder.ts';
import { quotedUri } from '../sqlite/database.ts';
import { deleteItem, readItem, readPages, writeItem } from '../sqlite/rows.ts';
import { withDatabase, withDraft } from './drafts.ts';
import { type Restoring, renew } from './renew.ts';

/** SQLite's `application_id`, and its place in the file. Only a file that has it may be written over. */
const BACKUP_ID = { text: 'TTTB', at: 68 };

export interface Backup {
  readonly file: string;
  readonly count: number;
  /** The items that it lacks. With any, `file` is not the one that was asked for, which is left as it was. */
  readonly damaged: readonly Key[];
}

/** `fill` makes a database at the path that it is given, and resolves to the items that it could not put there. */
export async function writeBackup(target: string, fill: (draft: string) => Promise<readonly Key[]>): Promise<Backup> {
  await requireReplaceable(target);
  return withDraft(dirname(target), async (draft) => {
    const damaged = [...(await fill(draft))];
    const at = Date.now();
    requireIntact(draft);
    let count = 0;
    await withDatabase([draft], (database) => {
      for (const page of readPages(database)) {
        count += page.items.filter(({ pk }) => pk !== NOTES).length;
        damaged.push(...page.damaged);
        for (const key of page.damaged) deleteItem(database, key);
      }
      // A server's own note is never later, and may be from when it was stopped.
      if (!readItem(database, ALIVE)) writeItem(database, { ...ALIVE, at });
    });
    const file = damaged.length > 0 ? await requireReplaceable(`${target}.partial`) : target;
    await seal(draft, BACKUP_ID.text);
    await rename(draft, file);
    syncFolder(dirname(file));
    return { file, count, damaged };
  });
}

/** Makes the database at `draft` what a restore of the backup `source` leads to. Resolves to how many games lost their expiry. */
export async function readBackup(source: string, draft: string, restoring: Restoring): Promise<number> {
  await copyDatabase(source, false, draft);
  requireIntact(draft);
  const lifted = await withDatabase([draft], (database) => {
    for (const { damaged } of readPages(database)) {
      if (damaged[0]) throw new UnreadableItemError(`${source} is damaged (an item doesn't match its checksum).`);
    }
    return renew(database, restoring, statSync(source).mtimeMs);
  });
  await seal(draft, '\0\0\0\0');
  return lifted;
}

/** SQLite copies a single moment, even while a server writes. */
export const copyDatabase = (source: string, isShared: boolean, copy: string): Promise<void> =>
  withDatabase([source, 'ro', isShared], (database) => database.exec(`VACUUM data INTO ${quotedUri(copy)}`));

async function seal(file: string, id: string): Promise<void> {
  await chmod(file, 0o600);
  const handle = await open(file, 'r+');
  await handle
    .write(id, BACKUP_ID.at)
    .then(() => handle.sync())
    .finally(() => handle.close());
}

async function requireReplaceable(file: string): Promise<string> {
  if (!existsSync(file)) return file;
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, BACKUP_ID.at).finally(() => handle.close());
  if (buffer.toString() === BACKUP_ID.text) return file;
  throw new StartError(`${file} exists, and is not a backup. Choose another name.`);
}
