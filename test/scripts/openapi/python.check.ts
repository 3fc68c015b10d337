import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { apiRoutes } from '../../../core/contract/routes.ts';
import { blocks } from '../../support/markdown.ts';
import { scratchFolder } from '../../support/process.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const { folder, remove } = scratchFolder();
afterAll(remove);

/** Runs a program from a tool's environment, which `bash .ci/python-tools` makes, and returns what it printed. */
async function run(tool, program, args) {
  const bin = resolve('.venv', tool, 'bin');
  const env = {
    ...process.env,
    PATH: bin + delimiter + process.env.PATH,
    PYTHONPATH: folder,
    NO_COLOR: '1',
    SCHEMATHESIS_HOOKS: resolve('test/scripts/openapi/beyond_schema.py'),
  };
  const { stdout } = await promisify(execFile)(join(bin, program), args, { cwd: folder, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

test.each([
  ['as a stranger', async () => ''],
  [
    'with a seat in a game',
    async () => {
      const { id, tokens, invite } = await server.api.create({ size: 10_000, opponent: 'invite' });
      return `headers = { Authorization = "Bearer ${tokens[1]}" }\nparameters = { "path.id" = "${id}", "body.invite" = "${invite}" }\n`;
    },
  ],
])('schemathesis finds nothing in any route, %s', async (_, settings) => {
  writeFileSync(
    join(folder, 'schemathesis.toml'),
    (await settings()) + readFileSync('test/scripts/openapi/schemathesis.toml', 'utf8'),
  );
  const report = await run('schemathesis', 'schemathesis', [
    'run',
    `${server.url}/v1/openapi.json`,
    '--max-examples=100',
    '--seed=1',
  ]);
  console.log(report.slice(report.indexOf('SUMMARY')));
  // It leaves out the route from which it read the document.
  expect(report).toContain(`Tested: ${apiRoutes.length - 1}`);
});

test('a Python client generated from the document, without warnings, plays a game and runs two leagues', async () => {
  const tool = 'openapi-python-client';
  await run(tool, tool, [
    'generate',
    `--url=${server.url}/v1/openapi.json`,
    `--config=${resolve('test/scripts/openapi/python-client.yaml')}`,
    '--meta=none',
    '--output-path=tictactoe',
    '--fail-on-warning',
  ]);
  expect(JSON.parse(await run(tool, 'python', [resolve('test/scripts/openapi/play.py'), server.url]))).toEqual({
    winners: [0, 0, 0, 0, 1],
    replay: 200,
    refusal: 'game_over',
    board: ['X..', '.X.', 'OOX'],
    moves: 5,
    verdict: 'A',
    rematch: 'waiting',
  });
  expect(JSON.parse(await run(tool, 'python', [resolve('test/scripts/openapi/league.py'), server.url]))).toEqual({
    derived: blocks('docs/reference/keys.md', 'text')[0].match(/\S+$/gm),
    leagues: true,
    rated: Array(2).fill([1662, 1338]),
    refusal: 'banned',
    after: [[1338], []],
    voided: 1,
    history: [[true, 1]],
  });
});

test("the Python in these checks passes ruff's lint", async () => {
  expect(
    await run('openapi-python-client', 'ruff', ['check', '--no-cache', resolve('test'), resolve('infra')]),
  ).toContain('All checks passed');
});
