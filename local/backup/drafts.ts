// A backup or a restore works on a draft, which takes its name only once it is whole.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile, openSqlite, type Sqlite, tryLock } from '../sqlite/database.ts';

const DRAFT = /^\.draft-[A-Za-z0-9]{6}$/;
const OWN_FILE = /^(games\.db.*|lock)$/;

/** Gives `work` the path of a database that doesn't exist yet, under `folder`. Only this user can reach it. */
export async function withDraft<Result>(folder: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  removeAbandonedDrafts(folder);
  const scratch = mkdtempSync(join(folder, '.draft-'));
  const lock = lockFile(join(scratch, 'lock'), 'exclusive');
  const remove = (): void => {
    process.off('exit', remove);
    lock.close();
    rmSync(scratch, { recursive: true, force: true });
  };
  process.on('exit', remove);
  return work(join(scratch, 'games.db')).finally(remove);
}

/** A draft whose lock is free was left by a process that was killed. It has a copy of the games, erased users too. */
export function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => DRAFT.test(each))) {
    const scratch = join(folder, name);
    try {
      const lock =
        readdirSync(scratch).every((file) => OWN_FILE.test(file)) && tryLock(join(scratch, 'lock'), 'exclusive');
      if (!lock) continue;
      lock.close();
      rmSync(scratch, { recursive: true });
    } catch {
      // It is another user's, who removes it in the same way.
    }
  }
}

export async function withDatabase<Result>(
  opening: Parameters<typeof openSqlite>,
  work: (database: Sqlite) => Result | Promise<Result>,
): Promise<Result> {
  const database = openSqlite(...opening);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}
