// A sample. examples.check.ts follows every page.
import { expect, test } from 'vitest';
import { newProject, runPage } from './run-page.ts';

test("the examples of the client's page work, and print what it says", async () => {
  expect(await runPage('docs/reference/client.md', newProject())).toBeGreaterThan(0);
});
