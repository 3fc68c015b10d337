import {
  type App,
  Arn,
  ArnFormat,
  CfnOutput,
  Duration,
  type Environment,
  RemovalPolicy,
  Stack,
  Validations,
} from 'aws-cdk-lib';
import { DomainName } from 'aws-cdk-lib/aws-apigatewayv2';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import { type ITable, TableV2 } from 'aws-cdk-lib/aws-dynamodb';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { Key } from 'aws-cdk-lib/aws-kms';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { AwsSolutionsChecks } from 'cdk-nag';
import { TicTacToeApi, TicTacToeEvents, TicTacToePush } from './constructs/index.ts';
import { refuse } from './constructs/options.ts';
import type { TableProps } from './constructs/props.ts';
import { readSettings, type Settings } from './settings.ts';

/** Adds what `npm run deploy` deploys, as the app's context sets it, and returns the stack of the HTTP API. */
export function addStacks(app: App): Stack {
  const settings = readSettings(app.node.getAllContext());
  const { stackName = 'TicTacToe', keepDays, logDays, push = true } = settings;
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));

  const env = environmentOf(settings);
  const stack = new Stack(app, stackName, { env, description: 'Tic-tac-toe: the HTTP API and its games' });
  const api = new TicTacToeApi(stack, 'Api', {
    keepGames: typeof keepDays === 'number' ? Duration.days(keepDays) : keepDays,
    rateLimit: settings.rateLimit,
    costlyRateLimit: settings.costlyRateLimit,
    burstQuota: settings.burstQuota,
    corsOrigins: settings.corsOrigins,
    createKeyHash: settings.createKeyHash,
    operator: settings.operator,
    domain: domainIn(stack, settings),
    basePath: settings.basePath,
    disableExecuteApiEndpoint: settings.disableExecuteApiEndpoint,
    alarmTopic: topicIn(stack, settings),
    alarmEmail: settings.alarmEmail,
    dailyBudget: settings.dailyBudget,
    memorySize: settings.memorySize,
    tracing: settings.tracing,
    logRetention: logDays === 'forever' ? RetentionDays.INFINITE : logDays,
    ...tableIn(stack, settings),
  });
  new CfnOutput(stack, 'Url', { value: api.url, description: 'The API and its web page' });
  const smoke = `npm run smoke -- ${api.url}${push ? ' --push' : ''}`;
  new CfnOutput(stack, 'Smoke', { value: smoke, description: 'Plays through the deployment, once every stack is up' });

  // Exported with push on or off: CloudFormation refuses to drop an export that a deployed push stack still imports.
  const { httpApi, table } = api;
  const ofTable = settings.tableName ? [] : [table.tableName, table.tableArn, table.tableStreamArn];
  for (const value of [httpApi.apiId, ...ofTable]) stack.exportValue(value);

  // A stack of its own, because `sam local start-api` crashes on a template with WebSocket routes.
  if (push) {
    const pushStack = new Stack(app, `${stackName}Push`, { env, description: 'Tic-tac-toe: push to watchers' });
    new TicTacToePush(pushStack, 'Push', {
      api,
      rateLimit: settings.rateLimit,
      maxWatchers: settings.maxWatchers,
      parallelizationFactor: settings.parallelizationFactor,
      alarmTopic: topicIn(pushStack, settings),
    });
  }
  if (settings.events || settings.webhookUrl || settings.eventBusArn) {
    addEvents(
      new Stack(app, `${stackName}Events`, { env, description: 'Tic-tac-toe: events and deadlines' }),
      api,
      settings,
    );
  }
  return stack;
}

function addEvents(stack: Stack, api: TicTacToeApi<ITable>, settings: Settings): void {
  const { eventBusArn, webhookUrl: url, webhookSecretArn } = settings;
  const secret = webhookSecretArn ? Secret.fromSecretCompleteArn(stack, 'Secret', webhookSecretArn) : undefined;
  const { bus, webhookSecret } = new TicTacToeEvents(stack, 'Events', {
    api,
    bus: eventBusArn ? EventBus.fromEventBusArn(stack, 'Bus', eventBusArn) : undefined,
    webhook: url ? { url, secret } : undefined,
    alarmTopic: topicIn(stack, settings),
  });
  new CfnOutput(stack, 'BusArn', { value: bus.eventBusArn, description: 'The bus that gets the events' });
  if (webhookSecret) {
    new CfnOutput(stack, 'WebhookSecretArn', {
      value: webhookSecret.secretArn,
      description: "The webhook's bearer token",
    });
  }
}

/** The CDK puts a key on a table only if it knows the region. Its command says where it is about to deploy. */
function environmentOf({ kmsKeyArn }: Settings): Environment | undefined {
  if (!kmsKeyArn) return undefined;
  const { region } = Arn.split(kmsKeyArn, ArnFormat.SLASH_RESOURCE_NAME);
  const target = process.env.CDK_DEFAULT_REGION ?? region;
  return region === target ? { region } : refuse('kmsKeyArn', `a key in ${target}, where the stacks go`, kmsKeyArn);
}

function tableIn(stack: Stack, settings: Settings): TableProps {
  const { tableName, tableStreamArn, kmsKeyArn, deletionProtection, maxReadRequestUnits, maxWriteRequestUnits } =
    settings;
  const encryptionKey = kmsKeyArn ? Key.fromKeyArn(stack, 'Key', kmsKeyArn) : undefined;
  const removalPolicy = settings.removalPolicy === 'destroy' ? RemovalPolicy.DESTROY : undefined;
  const own = { removalPolicy, deletionProtection, maxReadRequestUnits, maxWriteRequestUnits };
  if (!tableName) return { ...own, encryptionKey };
  return { ...own, table: TableV2.fromTableAttributes(stack, 'Table', { tableName, tableStreamArn, encryptionKey }) };
}

function domainIn(stack: Stack, { domainName, certificateArn }: Settings): DomainName | undefined {
  if (!domainName || !certificateArn) return undefined;
  const certificate = Certificate.fromCertificateArn(stack, 'Certificate', certificateArn);
  const domain = new DomainName(stack, 'Domain', { domainName, certificate });
  new CfnOutput(stack, 'DomainTarget', { value: domain.regionalDomainName, description: `Point ${domainName} here` });
  return domain;
}

function topicIn(stack: Stack, { alarmTopicArn }: Settings): ITopic | undefined {
  return alarmTopicArn ? Topic.fromTopicArn(stack, 'AlarmTopic', alarmTopicArn) : undefined;
}
