import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blocks, blocksOf, PAGES } from '../support/markdown.ts';
import { scratchFolder } from '../support/process.ts';
import { RUN_ELSEWHERE, runPage } from './run-page.ts';

/** A folder as after `npm install`, with the checkout as the package. */
function newProject() {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/serverless-tictactoe'));
  symlinkSync(resolve('dist/bin.js'), join(folder, 'node_modules/.bin/serverless-tictactoe'));
  return folder;
}

const isRun = ({ kind }) => /^(sh|js)\b/.test(kind) && !(kind in RUN_ELSEWHERE);

test.each(PAGES.filter((page) => page.startsWith('docs') && blocksOf(page).some(isRun)))(
  'the commands and examples of %s work, and print what it says',
  async (page) => expect(await runPage(page, newProject())).toBeGreaterThan(0),
);

test("the README's commands work in the checkout, and print what it says", async () => {
  expect(await runPage('README.md', '.')).toBe(3);
});

test('what needs AWS is run by the rehearsal or by the check of an upgrade, but for two commands', () => {
  const rehearsed =
    /^(npm install|npx cdk (bootstrap|diff|destroy --all)|npm run (deploy|smoke|redeliver)\b.*|npx serverless-tictactoe redeliver)$/;
  const commands = PAGES.flatMap((page) => blocks(page, 'sh aws')).flatMap((code) => code.trim().split(/\n| && /));
  expect(commands.filter((command) => !rehearsed.test(command))).toEqual([
    'git pull',
    expect.stringMatching(/^aws apigatewayv2 delete-route-settings /),
  ]);
});
