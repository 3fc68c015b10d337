// What CloudFormation would do to a deployment of the previous release, as the CDK's own diff tells it.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { App } from 'aws-cdk-lib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkOut } from '../../scripts/previous-release.ts';
import { scratchFolder } from '../support/process.ts';
import { importReleased } from '../support/released.ts';
import { EVERY_SETTING, stacksOf, synth, templateRules } from './synth.ts';

const { folder, remove } = scratchFolder();
afterAll(remove);

async function synthReleased(settings) {
  const tree = checkOut();
  // A template needs each bundle only for its hash.
  for (const entry of readdirSync(join(tree, 'lambdas/entry'))) {
    const bundle = join(tree, 'dist/functions', basename(entry, '.ts'));
    mkdirSync(bundle, { recursive: true });
    writeFileSync(join(bundle, 'index.mjs'), entry);
  }
  const { addStacks } = await importReleased("export * from './infra/stacks.ts';");
  const { context } = JSON.parse(readFileSync(join(tree, 'cdk.json'), 'utf8'));
  const app = new App({
    outdir: join(folder, crypto.randomUUID()),
    context: { ...context, ...templateRules(false), ...settings },
  });
  addStacks(app);
  return stacksOf(app);
}

/** Nothing has written to this log group since release 1.0. The changelog says that it goes. */
const isRemoved = (text) => /LogGroup .*ApiAccessLogs/.test(text);

/** The types of the resources that would be, or might be, deleted or replaced. */
async function lost(template, { folder: assembly, name }) {
  const args = ['diff', '--no-color', '--exclusively', '--app', assembly, '--template', template, name];
  // With keys, even the tests' dummy ones, the CDK would ask STS whose they are.
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
  };
  const { stdout, stderr } = await promisify(execFile)('node_modules/.bin/cdk', args, { env });
  expect(stdout + stderr).toContain('[~] AWS::Lambda::Function');
  const found = (stdout + stderr).matchAll(/^\[[-~]\] AWS::(\S+) .* (?:replace|may be replaced|destroy|orphan)\b/gm);
  return [...new Set([...found].filter(([line]) => !isRemoved(line)).map(([, type]) => type))];
}

const pick = (names) => Object.fromEntries(names.split(' ').map((name) => [name, EVERY_SETTING[name]]));
const RELEASED_SETTINGS = pick('stackName keepDays rateLimit corsOrigins domainName certificateArn alarmTopicArn');
const WEBHOOK = pick('webhookUrl');
const FOR_THE_TABLE = pick('maxReadRequestUnits maxWriteRequestUnits kmsKeyArn disableExecuteApiEndpoint');

describe.each([
  ['the defaults', {}, {}],
  ['settings, and new ones for the table and the address', RELEASED_SETTINGS, FOR_THE_TABLE],
  ['a webhook', WEBHOOK, {}],
])('an upgrade with %s', (_, settings, added) => {
  let before;
  let after;
  beforeAll(async () => {
    before = await synthReleased(settings);
    after = synth({ ...settings, ...added });
  });

  test('replaces and removes no table, API, stage, route, domain or log', async () => {
    const types = await Promise.all(before.map(({ file }, index) => lost(file, after[index])));
    // A permission holds nothing, and is replaced when its region is spelled out.
    expect(types.flat().filter((type) => !(added.kmsKeyArn && type === 'Lambda::Permission'))).toEqual([]);
  });

  // CloudFormation never removes a key of `RouteSettings`, and once its route is gone, every update of the stage fails.
  test('keeps every route that the release throttled, and its throttle', () => {
    const throttled = (stacks) =>
      stacks.flatMap(({ all }) =>
        all('ApiGatewayV2::Stage').flatMap(({ RouteSettings = {} }) => Object.keys(RouteSettings)),
      );
    const routeKeys = after.flatMap(({ all }) => all('ApiGatewayV2::Route').map(({ RouteKey }) => RouteKey));
    expect(throttled(before)).toContain('POST /v1/games');
    for (const keys of [throttled(after), routeKeys]) expect(keys).toEqual(expect.arrayContaining(throttled(before)));
  });

  test('leaves every export that the released push stack imports as it is', () => {
    const exported = ([{ template }], name) =>
      Object.values(template.Outputs).find(({ Export }) => Export?.Name === name);
    const imported = new Set(JSON.stringify(before.at(-1).template).match(/(?<="Fn::ImportValue":")[^"]+/g));
    expect(imported.size).toBe(4);
    for (const name of imported) expect(exported(after, name)).toEqual(exported(before, name));
  });
});

test.each([
  ['a webhook', WEBHOOK],
  ['every setting', EVERY_SETTING],
])('with %s, every resource and output of the release is still there under its logical id', async (_, settings) => {
  const idsOf = (stacks) =>
    stacks.flatMap(({ name, template: { Resources, Outputs = {} } }) => [
      ...Object.entries(Resources).map(([id, { Type }]) => `${name} ${Type} ${id}`),
      ...Object.keys(Outputs).map((id) => `${name} output ${id}`),
    ]);
  const today = idsOf(synth(settings));
  const { dailyBudget, alarmEmail, operator, ...known } = settings;
  const released = idsOf(await synthReleased(known));
  expect(released.length).toBeGreaterThan(100);
  expect(released.filter((id) => !today.includes(id)).map(isRemoved)).toEqual([true]);
});

test('the diff would show a replaced table and a removed API', async () => {
  const text = JSON.stringify((await synthReleased({}))[0].template);
  const other = join(folder, 'other.json');
  writeFileSync(other, text.replaceAll('"pk"', '"id"').replaceAll('ApiHttp', 'OtherHttp'));
  expect(await lost(other, synth()[0])).toEqual(expect.arrayContaining(['DynamoDB::GlobalTable', 'ApiGatewayV2::Api']));
});
