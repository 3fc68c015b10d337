import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { blocks } from '../support/markdown.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const PAGE = 'docs/client.md';

test.each(blocks(PAGE, 'js').map((code, index) => [index + 1, code, blocks(PAGE, 'text')[index]]))(
  'example %i of docs/client.md prints what the page says, and exits by itself',
  async (_number, code, printed) => {
    const script = code
      .replace('serverless-tictactoe/client', new URL('../../client/index.ts', import.meta.url))
      .replace('http://127.0.0.1:3000', server.url);
    const flags = ['--import=tsx', '--input-type=module', '--eval', script];
    expect((await promisify(execFile)(process.execPath, flags)).stdout).toBe(printed);
  },
);
