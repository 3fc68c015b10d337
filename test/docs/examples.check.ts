import { expect, test } from 'vitest';
import { blocksOf, PAGES } from '../support/markdown.ts';
import { newProject, RUN_ELSEWHERE, runPage } from './run-page.ts';

const isRun = ({ kind }) => /^(sh|js)\b/.test(kind) && !(kind in RUN_ELSEWHERE);

test.each(PAGES.filter((page) => page.startsWith('docs') && blocksOf(page).some(isRun)))(
  'the commands and examples of %s work, and print what it says',
  async (page) => expect(await runPage(page, newProject())).toBeGreaterThan(0),
);

test("the README's commands work in the checkout, and print what it says", async () => {
  expect(await runPage('README.md', '.')).toBe(3);
});
