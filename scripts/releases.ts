// The earlier releases. Checks run their code beside today's, which needs the repository's history.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { built } from '../lambdas/bundles.ts';

/** By version, the oldest first. package.json said 1.0.0 in both of the first two. */
export const RELEASES = {
  '1.0': '596e640',
  '1.1': '8855114',
} as const;

export type Version = keyof typeof RELEASES;

export const PREVIOUS_VERSION: Version = '1.1';

/** A folder with a release's files. It lies under `node_modules`, so its imports find today's packages. */
export function checkOut(version: Version): string {
  const cache = built('../node_modules/.cache/releases');
  const folder = join(cache, RELEASES[version]);
  if (existsSync(folder)) return folder;

  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  const input = execFileSync('git', ['archive', RELEASES[version]], { cwd: built('..'), maxBuffer: 2 ** 26 });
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
