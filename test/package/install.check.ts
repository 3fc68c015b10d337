import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HELP } from '../../cli/serve.ts';
import { runPage } from '../docs/run-page.ts';
import { tour } from '../infra/tour.ts';
import { blocks } from '../support/markdown.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { NODE_TOOLS } from '../support/tools.ts';
import { env, execute, run } from './commands.ts';

const { folder, remove } = scratchFolder();
afterAll(remove);

const [RULES, SERVER] = blocks('docs/reference/library.md', 'js');
const [CLIENT] = blocks('docs/reference/client.md', 'js');
const [FROM_GIT] = blocks('docs/guides/install.md', 'sh install');

const project = join(folder, 'project');
const installed = join(project, 'node_modules/serverless-tictactoe');
let tarball;

function runFile(file, code) {
  writeFileSync(join(project, file), code);
  return run(project, process.execPath, file);
}

const typeCheck = (...files) =>
  run(project, resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', ...files);

/** Runs the manual's commands in a new project, and gives what npm warned of. */
async function install(cwd, source, PATH = env.PATH) {
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  const script = FROM_GIT.replace(/git\+file:\S+/, source);
  const { stderr } = await execute('sh', ['-e', '-c', script], { cwd, env: { ...env, PATH } });
  return stderr;
}

/** A repository of the checkout as it is now, so that a change is checked before it is committed. */
async function gitUrl() {
  const repository = join(folder, 'repository');
  const files = await run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\n').filter(existsSync)) cpSync(file, join(repository, file));
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '--all');
  await run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--message=test');
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  const printed = await run('.', 'npm', 'pack', '--silent', '--pack-destination', folder);
  tarball = join(folder, printed.split('\n').at(-1));
  expect(await install(project, tarball)).not.toMatch(/script/i);
});

test("from a git URL, npm 12 installs the tarball's very files, with no word about scripts", async () => {
  const other = join(folder, 'from-git');
  expect(await install(other, await gitUrl(), `${NODE_TOOLS}:${env.PATH}`)).not.toMatch(/script/i);
  await run(other, 'diff', '--recursive', '--brief', 'node_modules/serverless-tictactoe', installed);
});

test("its types resolve in each of TypeScript's modes, from ES modules and from CommonJS", async () => {
  await run(folder, join(NODE_TOOLS, 'attw'), '--no-definitely-typed', '--profile', 'strict', tarball);
});

test('it brings at most ten packages, among them no CDK, SDK or bundler, and publint finds nothing', async () => {
  const packages = (await run(project, 'npm', 'ls', '--all', '--parseable')).split('\n').slice(1);
  expect(packages.length).toBeLessThanOrEqual(10);
  expect(packages.filter((each) => /node_modules.*(aws|smithy|constructs|esbuild)/.test(each))).toEqual([]);
  expect((await publint({ pkgDir: installed, pack: false })).messages).toEqual([]);
});

test("it has the changelog, and the licence of every package that its bundles' comments name", () => {
  const read = (file) => readFileSync(join(installed, file), 'utf8');
  const bundled = new Set(
    read('dist/bin.js').match(/(?<=^\/\/ \S*node_modules\/)(@[^/]+\/)?[^/]+(?!\S*node_modules)/gm),
  );
  const named = read('dist/licenses.txt').match(/^\S+(?= \d\S+ \()/gm);
  expect(bundled.size).toBeGreaterThan(10);
  expect(named).toEqual(expect.arrayContaining([...bundled, 'fast-png', 'valibot']));
  expect(read('dist/licenses.txt')).toContain(readFileSync('node_modules/glicko2-lite/LICENSE.txt', 'utf8').trim());
  expect(read('CHANGELOG.md')).toMatch(/^# Changelog/);
});

test('the rules import nothing, and work by import and by require', async () => {
  for (const file of ['dist/index.js', 'dist/index.cjs']) {
    expect(readFileSync(join(installed, file), 'utf8')).not.toMatch(/^import\b|\b(import|require)\(/m);
  }
  expect(await runFile('rules.mjs', RULES)).toBe('1\nPending');
  expect(await runFile('rules.cjs', "console.log(require('serverless-tictactoe').judge([]).verdict)")).toBe('Pending');
});

test('the command serves every route, and the client plays a game against it', async () => {
  const command = [join(project, 'node_modules/.bin/serverless-tictactoe')];
  expect(await run(project, ...command, '--help')).toBe(HELP);
  const server = await spawnServer(['--port', '0'], { command, cwd: project, env });
  try {
    expect(server.output.stderr).toBe('');
    await tour(server.url);
    expect(await run(project, ...command, 'smoke', server.url, '--push')).toMatch(/works\.$/);
    expect(await runFile('client.mjs', CLIENT.replace('http://127.0.0.1:3000', server.url))).toBe('X..\n.O.\n...');
  } finally {
    expect(await server.stop()).toBe(0);
  }
});

test('the tutorial works from its first command on, and the installed package has the manual', async () => {
  // The tarball is where the first line would put it, for a clone in `project`.
  const [pack, ...rest] = blocks('docs/tutorial.md', 'sh install')[0].split('\n');
  expect(pack).toBe('npm pack --pack-destination ..');
  await execute('sh', ['-e', '-c', rest.join('\n')], { cwd: project, env });
  expect(await runPage('docs/tutorial.md', join(folder, 'ladder'))).toBeGreaterThan(10);
  await run('.', 'diff', '--recursive', '--brief', 'docs', join(installed, 'docs'));
});

test('the server starts in a program, keeps its time, and lets it end', async () => {
  expect(await runFile('server.mjs', SERVER)).toBe('timeout');
  const required = "require('serverless-tictactoe/server').startServer().then(({ close }) => close())";
  expect(await runFile('server.cjs', required)).toBe('');
});

test('the server says what to install for a folder of release 1.0, and then migrates it', async () => {
  cpSync('test/store/released-folder', join(project, 'old'), { recursive: true });
  const { game } = JSON.parse(readFileSync(join(project, 'old/games.jsonl'), 'utf8').split('\n')[0]);
  const code = `import { startServer } from 'serverless-tictactoe/server';
    const { url, close } = await startServer({ data: 'old', now: () => ${Date.parse(game.createdAt)} });
    console.log(await (await fetch(url + '/v1/games/${game.id}')).text());
    await close();`;
  const { message } = await runFile('migrate.mjs', code).catch((error) => error);
  const [, command] = message.match(/StartError: old.dynalite has games of release 1\.0.* Run "(.*)" where/);
  await run(project, ...command.split(' '));
  expect(JSON.parse(await runFile('migrate.mjs', code))).toMatchObject({ ...game, expiresAt: null });
});

test('the declarations of the rules, client and server stand without the SDK or CDK, and catch a mistake', async () => {
  writeFileSync(join(project, 'rules.mts'), RULES);
  writeFileSync(join(project, 'client.mts'), CLIENT);
  writeFileSync(join(project, 'server.mts'), SERVER);
  await typeCheck('rules.mts', 'client.mts', 'server.mts');
  writeFileSync(join(project, 'wrong.mts'), SERVER.replace('now: () => time', "port: '3000'"));
  await expect(typeCheck('wrong.mts')).rejects.toThrow(/'string' is not assignable to type 'number/);
  writeFileSync(join(project, 'wrong.mts'), CLIENT.replace('create({', "create({ size: '3',"));
  await expect(typeCheck('wrong.mts')).rejects.toThrow(/'string' is not assignable to type 'number/);
  writeFileSync(join(project, 'wrong.mts'), `${CLIENT}(await client.request('GET /v1/games/{id}', {})).moves;`);
  await expect(typeCheck('wrong.mts')).rejects.toThrow(/'params' is missing[\s\S]*'moves' does not exist/);
});

test('where Node can require an ES module, require and import give one copy of a class', async () => {
  const code = `const { IllegalMoveError } = require('serverless-tictactoe');
    import('serverless-tictactoe').then((other) => console.log(other.IllegalMoveError === IllegalMoveError));`;
  expect(await runFile('both.cjs', code)).toBe(String(Boolean(process.features.require_module)));
});

describe('in an app fresh from cdk init', () => {
  const app = join(folder, 'app');
  const bin = (name) => join(app, 'node_modules/.bin', name);
  const write = (file, code) => writeFileSync(join(app, file), code);
  const template = (name) => JSON.parse(readFileSync(join(app, `cdk.out/${name}.template.json`), 'utf8'));

  beforeAll(async () => {
    mkdirSync(app);
    await run(
      app,
      resolve('node_modules/.bin/cdk'),
      'init',
      'app',
      '--language',
      'typescript',
      '--generate-only',
      '--no-notices',
    );
    await run(app, 'npm', 'install', tarball);
    write('bin/app.ts', blocks('docs/reference/settings.md', 'ts cdk')[0]);
    write('bin/edge.ts', blocks('docs/guides/cloudfront.md', 'ts cdk')[0]);
    write('bin/module.mts', blocks('docs/reference/settings.md', 'ts cdk')[0]);
    write('test/app.test.ts', readFileSync('test/package/jest-test.txt'));
  });

  test("the manual's app type-checks and synthesises, with the package's own bundles", async () => {
    // Its cdk.json runs tsc over every file first.
    await run(app, bin('cdk'), 'synth', '--quiet', '--no-notices');
    const { Resources, Outputs } = template('Games');
    expect(Object.keys(Outputs)).toEqual(['Url']);
    const functions = Object.values(Resources).filter(({ Type }) => Type === 'AWS::Lambda::Function');
    const bundles = functions.map(({ Properties }) => `asset.${Properties.Code.S3Key.replace('.zip', '')}/index.mjs`);
    expect(bundles.map((bundle) => existsSync(join(app, 'cdk.out', bundle)))).toEqual([true, true, true]);
  });

  test('its Jest loads every entry', async () => {
    expect((await execute('npm', ['test'], { cwd: app })).stderr).toMatch(/Tests: +3 passed, 3 total/);
  });

  test('the recipe for CloudFront passes cfn-lint, caches nothing, and passes on all that the API needs', async () => {
    await run(app, bin('cdk'), 'synth', '--quiet', '--no-notices', '--app', `${bin('tsx')} bin/edge.ts`);
    await run(
      app,
      resolve('.venv/cfn-lint/bin/cfn-lint'),
      '--ignore-checks',
      'W3005',
      '--template',
      'cdk.out/Edge.template.json',
      'cdk.out/Firewall.template.json',
    );
    const resources = Object.entries({ ...template('Edge').Resources, ...template('Firewall').Resources });
    const [[acl, firewall], [, distribution], [api]] = [
      'WAFv2::WebACL',
      'CloudFront::Distribution',
      'ApiGatewayV2::Api',
    ].map((type) => resources.find(([, { Type }]) => Type === `AWS::${type}`));
    expect(firewall.Properties.Scope).toBe('CLOUDFRONT');
    const { DistributionConfig } = distribution.Properties;
    expect(JSON.stringify(DistributionConfig.WebACLId)).toContain(`FnGetAtt${acl}Arn`);
    expect(DistributionConfig).toMatchObject({
      DefaultCacheBehavior: {
        AllowedMethods: expect.arrayContaining(['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT']),
        // AWS's CachingDisabled and AllViewerExceptHostHeader.
        CachePolicyId: '4135ea2d-6df8-44a3-9df3-4b5a84be39ad',
        OriginRequestPolicyId: 'b689b0a8-53d0-40ab-baf2-68738e2966ac',
      },
    });
    expect(DistributionConfig.Origins[0].DomainName['Fn::Join'][1][0]).toEqual({ Ref: api });
  });
});
