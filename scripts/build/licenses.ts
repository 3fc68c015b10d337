// The licences of the packages whose code is in the bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** `root` is the folder to which the metafiles' paths are relative. */
export function licensesOf(root: string, metafiles: readonly Metafile[]): string {
  const outputs = metafiles.flatMap((metafile) => Object.values(metafile.outputs));
  const folders = outputs
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => path.match(/^[^:]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);

  // The SDK's many packages share a few texts.
  const namesByText = new Map<string, string[]>();
  for (const folder of [...new Set(folders)].sort().map((path) => join(root, path))) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text =
      files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n') ||
      'These name their licence, and come with no text of it.';
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [...namesByText]
    .map(([text, names]) => `${names.join('\n')}\n\n${text.trim()}\n`)
    .join(`\n${'-'.repeat(80)}\n\n`);
}
