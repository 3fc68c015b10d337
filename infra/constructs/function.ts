import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { type Bundle, bundleFolder } from '../../lambdas/bundles.ts';
import { REQUEST_TIME_LIMIT_MS } from '../../lambdas/store/dynamodb.ts';
import type { FunctionSettings } from './props.ts';

type TableAction = 'GetItem' | 'BatchGetItem' | 'Query' | 'PutItem' | 'UpdateItem' | 'DeleteItem';

/** Some new accounts allow no more. */
export const DEFAULT_MEMORY_SIZE = 512;

/** Logical ids derive from these. Under another, CloudFormation would replace the function and delete its log. */
export const CONSTRUCT_IDS: Readonly<Record<Bundle, string>> = {
  stateless: 'Open',
  games: 'Games',
  pictures: 'Exhibit',
  live: 'Live',
  socket: 'Socket',
  fanout: 'Fanout',
  relay: 'Relay',
  timer: 'Timer',
  redeliver: 'Redeliver',
};

export interface FunctionOptions extends FunctionSettings {
  /** Names the budget to which the function adds its costs. */
  readonly deployment: string;
  readonly timeout?: Duration;
}

export function addLogGroup(
  scope: Construct,
  id: string,
  settings: FunctionSettings = {},
  logGroupName?: string,
): LogGroup {
  const { logRetention: retention = RetentionDays.ONE_MONTH } = settings;
  return new LogGroup(scope, id, { logGroupName, retention, removalPolicy: RemovalPolicy.DESTROY });
}

/** One of the built bundles as a function that may write its own log, and nothing else yet. */
export function addFunction(
  parent: Construct,
  bundle: Bundle,
  environment: Record<string, string>,
  options: FunctionOptions,
): lambda.Function {
  // The store gives up first, so that the caller gets a 503 that says what to do.
  const { memorySize = DEFAULT_MEMORY_SIZE, tracing, timeout = Duration.millis(4 * REQUEST_TIME_LIMIT_MS) } = options;
  const scope = new Construct(parent, CONSTRUCT_IDS[bundle]);
  const logGroup = addLogGroup(scope, 'Logs', options);
  // The default role may write to every log group in the account.
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  Validations.of(scope).acknowledge({
    id: 'AwsSolutions-L1',
    reason:
      'Node 24 has long-term support. The runtime changes with a release of this project, not with one of the CDK.',
  });
  if (tracing) {
    Validations.of(role).acknowledge({
      id: 'AwsSolutions-IAM5[Resource::*]',
      reason: 'X-Ray has no resource to name.',
    });
  }
  return new lambda.Function(scope, 'Function', {
    code: lambda.Code.fromAsset(bundleFolder(bundle)),
    handler: 'index.handler',
    runtime: lambda.Runtime.NODEJS_24_X,
    architecture: lambda.Architecture.ARM_64,
    memorySize,
    timeout,
    tracing: tracing ? lambda.Tracing.ACTIVE : undefined,
    role,
    logGroup,
    loggingFormat: lambda.LoggingFormat.JSON,
    // Lambda's own lines about each call would cost more than ours, and its metrics say the same.
    systemLogLevelV2: lambda.SystemLogLevel.WARN,
    environment: { ...environment, DEPLOYMENT_NAME: options.deployment },
  });
}

/** The CDK's own read and write grants include scans and batch deletions. */
export function allow(handler: lambda.Function, table: ITable, actions: readonly TableAction[]): void {
  handler.addToRolePolicy(
    new PolicyStatement({ actions: actions.map((action) => `dynamodb:${action}`), resources: [table.tableArn] }),
  );
  // DynamoDB decrypts the table's own key in the caller's name, for writes too.
  table.encryptionKey?.grant(handler, 'kms:Decrypt');
}

export function permit(handler: lambda.Function, action: string, resource: string): void {
  handler.addToRolePolicy(new PolicyStatement({ actions: [action], resources: [resource] }));
}
