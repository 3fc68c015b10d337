// The release before this one. Checks run its code beside today's, which needs the repository's history.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { built } from '../lambdas/bundles.ts';

export const PREVIOUS_VERSION = '1.2';
const COMMIT = '037f698';

/** A folder with its files. It lies under `node_modules`, so its imports find today's packages. */
export function checkOut(): string {
  const cache = built('../node_modules/.cache/releases');
  const folder = join(cache, COMMIT);
  if (existsSync(folder)) return folder;

  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  const input = execFileSync('git', ['archive', COMMIT], { cwd: built('..'), maxBuffer: 2 ** 26 });
  execFileSync('tar', ['-x', '-C', draft], { input });
  try {
    renameSync(draft, folder);
  } catch (error) {
    // Another check may have been quicker.
    if (!existsSync(folder)) throw error;
    rmSync(draft, { recursive: true });
  }
  return folder;
}

/** Builds a copy of it in `folder`, and gives that copy's path. */
export function buildPrevious(folder: string): string {
  const tree = join(folder, 'previous');
  cpSync(checkOut(), tree, { recursive: true, filter: (path) => !path.endsWith('/dist') });
  symlinkSync(built('../node_modules'), join(tree, 'node_modules'));
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build/main.ts'], { cwd: tree });
  return tree;
}
