import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { CONSTRUCT_IDS } from '../../infra/constructs/function.ts';
import { addStacks } from '../../infra/stacks.ts';
import { scratchFolder } from '../support/process.ts';

const { folder, remove } = scratchFolder();
process.on('exit', remove);

/** The settings of a deployment from a clone, as text, the way `-c` gives them: all but `EXISTING_TABLE`'s. */
export const EVERY_SETTING = {
  stackName: 'Staging',
  push: 'true',
  events: 'true',
  eventBusArn: 'arn:aws:events:us-east-1:111122223333:event-bus/shared',
  webhookUrl: 'https://example.com/hook',
  webhookSecretArn: 'arn:aws:secretsmanager:us-east-1:111122223333:secret:hook-AbCdEf',
  keepDays: '7',
  rateLimit: '50',
  costlyRateLimit: '0.5',
  burstQuota: '5000',
  maxWatchers: '1000',
  parallelizationFactor: '4',
  corsOrigins: 'https://Example.com/, http://localhost:5173',
  domainName: 'play.example.com',
  certificateArn: 'arn:aws:acm:us-east-1:111122223333:certificate/0a1b2c3d',
  basePath: '/ttt/',
  disableExecuteApiEndpoint: 'true',
  createKeyHash: 'c0ffee00'.repeat(8),
  operator: '-2345678901234567890_A',
  alarmTopicArn: 'arn:aws:sns:us-east-1:111122223333:on-call',
  alarmEmail: 'on-call@example.com',
  dailyBudget: '12.5',
  removalPolicy: 'destroy',
  deletionProtection: 'false',
  maxReadRequestUnits: '400',
  maxWriteRequestUnits: '200',
  kmsKeyArn: 'arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab',
  memorySize: '2048',
  tracing: 'true',
  logDays: '14',
};

export const EXISTING_TABLE = {
  tableName: 'restored',
  tableStreamArn: 'arn:aws:dynamodb:us-east-1:111122223333:table/restored/stream/2026-01-01T00:00:00.000',
};

/** The CDK's own template rules are the slow part of a synthesis, so a test must ask for them. */
export const templateRules = (isOn) => ({ '@aws-cdk/core:validateAgainstDefaultRules': isOn });

/** An app as the CDK's command makes it: with the context of cdk.json, and with paths to the bundles. */
export function newApp(settings = {}) {
  const { context } = JSON.parse(readFileSync('cdk.json', 'utf8'));
  const outdir = join(folder, crypto.randomUUID());
  const own = { 'aws:cdk:enable-asset-metadata': true, ...templateRules(false) };
  return new App({ outdir, context: { ...context, ...own, ...settings } });
}

/** Every stack of an app. `all` lists the resources of a type, each with its logical id and its properties. */
export function stacksOf(app) {
  const assembly = app.synth();
  return assembly.stacks.map(({ stackName, template, templateFullPath }) => ({
    name: stackName,
    template,
    file: templateFullPath,
    folder: assembly.directory,
    all: (type) =>
      Object.entries(template.Resources)
        .filter(([, { Type }]) => Type === `AWS::${type}`)
        .map(([id, { Properties, ...resource }]) => ({ id, ...resource, ...Properties })),
  }));
}

/** The stacks that `npm run deploy` would deploy. cdk-nag is part of the app, so a finding throws here. */
export function synth(settings) {
  const app = newApp(settings);
  addStacks(app);
  return stacksOf(app);
}

/** A stack's function by the name of its bundle, with the statements of its role. */
export function functionIn(stack, bundle, parent = '') {
  const found = stack
    .all('Lambda::Function')
    .find(({ id }) => id.includes(`${parent}${CONSTRUCT_IDS[bundle]}Function`));
  const [role] = found?.Role['Fn::GetAtt'] ?? [];
  const policies = stack.all('IAM::Policy').filter(({ Roles }) => Roles.some(({ Ref }) => Ref === role));
  return found && { ...found, statements: policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement) };
}
