// The database has users' names and the hashes of their tokens, so it belongs to the server's user alone.
import { chmodSync, existsSync, lchownSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

const OWNER = 0o700;
const EVERYONE = 0o007;

/** Its parents are made as any other folders are. */
export async function makeFolder(folder: string): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  await mkdir(folder, { recursive: true, mode: OWNER });
}

/** What everyone may read becomes its owner's alone. A mode that admits only a group was chosen, and stays. */
export function keepPrivate(...paths: readonly string[]): void {
  for (const path of paths.filter(existsSync)) {
    const { mode, uid } = statSync(path);
    if (mode & EVERYONE && [uid, 0].includes(process.getuid?.() ?? -1)) chmodSync(path, mode & OWNER);
  }
}

/** What root makes in someone else's folder must be theirs, or their server could not open it. */
export function giveToOwnerOf(folder: string, ...paths: readonly string[]): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(folder);
  for (const path of paths.filter(existsSync)) lchownSync(path, uid, gid);
}
