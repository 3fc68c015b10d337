import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();
const manual = readFileSync(new URL('../../docs/client.md', import.meta.url), 'utf8');
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);

test.each(blocks('js').map((code, index) => [index + 1, code, blocks('text')[index]]))(
  'example %i of docs/client.md prints what the page says, and exits by itself',
  async (_number, code, printed) => {
    const script = code
      .replace('serverless-tictactoe/client', new URL('../../client/index.ts', import.meta.url))
      .replace('http://127.0.0.1:3000', server.url);
    const flags = ['--import=tsx', '--input-type=module', '--eval', script];
    expect((await promisify(execFile)(process.execPath, flags)).stdout).toBe(printed);
  },
);
