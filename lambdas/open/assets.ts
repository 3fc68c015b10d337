import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The files that the build puts beside the open function's bundle. */
export const ASSET_FILES = { openApi: 'openapi.json', page: 'page.html', pagePolicy: 'page-policy.txt' } as const;

export type Assets = Readonly<Record<keyof typeof ASSET_FILES, string>>;

export function readAssets(folder: string): Assets {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  return { openApi: read(ASSET_FILES.openApi), page: read(ASSET_FILES.page), pagePolicy: read(ASSET_FILES.pagePolicy) };
}
