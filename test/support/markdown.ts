import { readFileSync } from 'node:fs';

/** The code in each of a page's fenced blocks of one language. */
export const blocks = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);
