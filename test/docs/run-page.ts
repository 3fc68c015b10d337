// Follows a page of the manual as a reader would. What is done with a block depends on its kind:
//
//   sh           is run, with the variables of the blocks before it
//   sh server    is left running. "Ctrl-C" in the prose stops the last one
//   js           is saved if its first line is a comment with a file's name, and is otherwise run
//   text         is what the block before it printed
//   text server  is what some running block prints in the end
//
// The kinds in `RUN_ELSEWHERE` need more than Node. `sh aws` is not run as written: the rehearsal takes similar steps
// on an emulator.
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { listen } from '../../local/listen.ts';
import { blocksOf } from '../support/markdown.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';

export const RUN_ELSEWHERE = {
  'sh aws': 'scripts/rehearsal',
  'sh docker': 'test/infra',
  'sh install': 'test/package/install.check.ts',
  'sh python': 'test/scripts/openapi/python.check.ts',
  'sh root': 'test/docs/host.check.ts',
  'ts cdk': 'test/package/install.check.ts',
};

const NOT_CODE = ['json', 'yaml', 'mermaid', 'ini', 'nginx'];

/** A folder as after `npm install`, with the checkout as the package. */
export function newProject() {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/serverless-tictactoe'));
  symlinkSync(resolve('dist/bin.js'), join(folder, 'node_modules/.bin/serverless-tictactoe'));
  return folder;
}

async function freePort() {
  const { url, close } = await listen(createServer(), '127.0.0.1', 0);
  await close();
  return new URL(url).port;
}

/** `cwd` is a project that has installed the package, or the checkout. Resolves to how many blocks were run. */
export async function runPage(page, cwd) {
  const { folder, remove } = scratchFolder();
  const env = { ...process.env, npm_config_offline: 'true', VARIABLES: join(folder, 'variables') };
  const ports = { 3000: await freePort(), 4000: await freePort() };
  const servers = [];
  onTestFinished(async () => {
    while (servers.length > 0) await stop();
    remove();
  });
  writeFileSync(env.VARIABLES, '');

  async function run(command, ...args) {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout;
  }

  async function start(line) {
    const script = line
      .replace('npm start', `npm start -- --port ${ports[3000]} --data ${folder}`)
      .replace('npx serverless-tictactoe', `$& --port ${ports[3000]}`);
    // A process group of its own, so that Ctrl-C can be sent as a terminal sends it.
    const server = await spawnServer([], { command: ['sh', '-c', script], cwd, env, detached: true });
    expect(server.url, server.output.stderr).toBeDefined();
    servers.push(server);
  }

  async function stop() {
    const { child, exited } = servers.pop();
    process.kill(-child.pid, 'SIGINT');
    await exited;
  }

  const all = blocksOf(page).filter(({ kind }) => !(kind in RUN_ELSEWHERE) && !NOT_CODE.includes(kind));
  // A page of the reference takes a running server for granted.
  if (all.some(({ code }) => code.includes(':3000')) && all.every(({ kind }) => kind !== 'sh server')) {
    await start('npx serverless-tictactoe');
  }
  let printed;
  for (const { kind, prose, code: asWritten } of all) {
    const code = asWritten.replace(/\b[34]000\b/g, (port) => ports[port]);
    const file = /^\/\/ (\S+\.mjs)\n/.exec(code)?.[1];
    if (prose.includes('Ctrl-C') && servers.length > 0) await stop();

    if (kind === 'sh server') await start(code);
    else if (kind === 'sh') printed = await run('sh', '-aec', `. "$VARIABLES"\n${code}export -p >"$VARIABLES"`);
    else if (kind === 'js' && file) writeFileSync(join(cwd, file), code);
    else if (kind === 'js') printed = await run(process.execPath, '--input-type=module', '--eval', code);
    else if (kind === 'text') expect(printed.trim()).toBe(code.trim());
    else if (kind === 'text server') {
      await expect.poll(() => servers.map(({ output }) => output.stdout).join(''), { timeout: 30_000 }).toContain(code);
    } else throw new Error(`${page} has a block of the unknown kind "${kind}".`);
  }
  return all.length;
}
