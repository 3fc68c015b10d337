import { readFileSync } from 'node:fs';
import { Duration, Stack } from 'aws-cdk-lib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TicTacToeApi } from '../../infra/constructs/index.ts';
import { readSettings, SETTING_NAMES } from '../../infra/settings.ts';
import { addStacks } from '../../infra/stacks.ts';
import { EVERY_SETTING, EXISTING_TABLE, newApp } from './synth.ts';

test('a setting means the same as text from the command line and as JSON from cdk.json', () => {
  const json = { push: false, keepDays: 30, rateLimit: 2.5, corsOrigins: ['https://a.example', 'https://b.example'] };
  expect(readSettings(json)).toEqual(json);
  expect(
    readSettings({
      push: 'False',
      keepDays: ' 30',
      rateLimit: '2.5',
      corsOrigins: 'https://a.example, https://b.example,',
    }),
  ).toEqual(json);
  expect(readSettings({ keepDays: 'Forever', removalPolicy: 'DESTROY' })).toEqual({
    keepDays: 'forever',
    removalPolicy: 'destroy',
  });
});

test("the CDK's own entries in the context are left alone", () => {
  const context = {
    '@aws-cdk/core:checkSecretUsage': true,
    'aws:cdk:bundling-stacks': ['**'],
    'acknowledged-issue-numbers': [1],
  };
  expect(readSettings(context)).toEqual({});
});

test.each([
  [{ keepdays: '7' }, /^There is no setting "keepdays"\. The settings are .*keepDays/],
  [{ 'keep-days': '7' }, /^There is no setting "keep-days"/],
  [{ push: 'no' }, '"push" must be true or false, not "no".'],
  [{ keepDays: '0' }, /^"keepDays" must be a whole number from 1 to 36500, or "forever", not "0"/],
  [{ keepDays: 1.5 }, /^"keepDays" must be a whole number/],
  [{ keepDays: '7d' }, /^"keepDays" must be a whole number/],
  [{ keepDays: '' }, /^"keepDays" must be a whole number/],
  [{ rateLimit: 0 }, '"rateLimit" must be a number above 0, not 0.'],
  [{ rateLimit: '1,000' }, '"rateLimit" must be a number above 0, not "1,000".'],
  [{ costlyRateLimit: '-1' }, /^"costlyRateLimit" must be a number above 0/],
  [{ corsOrigins: 'example.com' }, /^"corsOrigins" must be .*, not "example.com"/],
  [{ corsOrigins: 'localhost:5173' }, /^"corsOrigins" must be/],
  [{ corsOrigins: ['https://example.com/play'] }, /^"corsOrigins" must be/],
  [{ corsOrigins: 'https://*.example.com' }, /^"corsOrigins" must be/],
  [{ corsOrigins: [1] }, /^"corsOrigins" must be/],
  [{ domainName: 'play.example.com' }, /^"domainName" and "certificateArn" go together/],
  [{ ...EVERY_SETTING, domainName: 'https://play.example.com' }, /^"domainName" must be a host name/],
  [{ ...EVERY_SETTING, certificateArn: EVERY_SETTING.alarmTopicArn }, /^"certificateArn" must be/],
  [{ operator: 'k'.repeat(40) }, /^"operator" must be a user's id of 22 characters, and not the key\.$/],
  [{ alarmTopicArn: 'on-call' }, /^"alarmTopicArn" must be/],
  [{ removalPolicy: 'snapshot' }, /^"removalPolicy" must be "retain" or "destroy"/],
  [{ stackName: 'my_game' }, /^"stackName" must be/],
  [{ basePath: 'ttt' }, /^"basePath" is a path on your own domain/],
  [{ ...EVERY_SETTING, basePath: 'a b' }, /^"basePath" must be a path/],
  [{ disableExecuteApiEndpoint: true }, /^"disableExecuteApiEndpoint" needs your own domain/],
  [{ kmsKeyArn: 'alias/games' }, /^"kmsKeyArn" must be/],
  [{ logDays: 10 }, /^"logDays" must be one of 1, 3, 5, 7, 14, .*3653, or "forever"/],
  [{ ...EXISTING_TABLE, tableName: 'other' }, /^"tableStreamArn" must be the stream of the table/],
  [{ ...EXISTING_TABLE, maxReadRequestUnits: 5 }, /^"maxReadRequestUnits" is for a new table/],
])('the settings %j are refused by name', (settings, message) => {
  expect(() => addStacks(newApp(settings))).toThrow(message);
});

test.each([
  ['keepGames', Duration.seconds(0)],
  ['rateLimit', 0],
  ['costlyRateLimit', Number.NaN],
])('the construct refuses a %s that the deployment would read as something else', (name, value) => {
  expect(() => new TicTacToeApi(new Stack(newApp()), 'Api', { [name]: value })).toThrow(`"${name}" must be`);
});

test('a key in another region than the deployment is refused', () => {
  vi.stubEnv('CDK_DEFAULT_REGION', 'eu-west-1');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(() => addStacks(newApp(EVERY_SETTING))).toThrow(/^"kmsKeyArn" must be a key in eu-west-1/);
});

test('the manual has a row for every setting', () => {
  const manual = readFileSync('docs/reference/settings.md', 'utf8');
  expect(Object.keys({ ...EVERY_SETTING, ...EXISTING_TABLE }).sort()).toEqual(SETTING_NAMES.toSorted());
  for (const name of SETTING_NAMES) expect(manual).toMatch(new RegExp(`^\\| [^|]*\`${name}\``, 'm'));
});
