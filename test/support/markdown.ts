import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const pagesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(folder, file));

export const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...pagesIn('docs'), ...pagesIn('examples')];

export const FENCED = /^```(.*)\n([\s\S]*?)^```$/gm;

/** A page's fenced blocks, each with its `kind`, such as "sh server", and the `prose` since the block before. */
export function blocksOf(page) {
  const text = readFileSync(page, 'utf8');
  let end = 0;
  return [...text.matchAll(FENCED)].map(({ 0: whole, 1: kind, 2: code, index }) => {
    const prose = text.slice(end, index);
    end = index + whole.length;
    return { kind, code, prose };
  });
}

/** The code in each of a page's blocks of one kind. */
export const blocks = (page, kind) => blocksOf(page).flatMap((block) => (block.kind === kind ? block.code : []));
