// Pauses a stage while the budget's alarm is on. It is no Lambda function, because a flood may hold all of an account's
// concurrency. It is there with no budget too, so that removing one ends its pause.

import { ArnFormat, Lazy, Stack, Validations } from 'aws-cdk-lib';
import { CfnStage, type IApi, type IStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Rule } from 'aws-cdk-lib/aws-events';
import { SfnStateMachine } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { DefinitionBody, StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { addAlarm } from './alarms.ts';
import { budgetAlarmName } from './budget.ts';
import { pauseSteps, type StageSettings } from './pause-steps.ts';

/** What API Gateway needs of whoever turns a stage's access log on or off. None of them has a resource to name. */
const LOG_DELIVERY = [
  ...['Create', 'Get', 'Update', 'Delete'].map((verb) => `logs:${verb}LogDelivery`),
  'logs:ListLogDeliveries',
  'logs:PutResourcePolicy',
  'logs:DescribeResourcePolicies',
  'logs:DescribeLogGroups',
];

const DEPLOYED = [
  'CREATE_COMPLETE',
  'UPDATE_COMPLETE',
  'UPDATE_FAILED',
  'UPDATE_ROLLBACK_COMPLETE',
  'UPDATE_ROLLBACK_FAILED',
];

interface PauseProps {
  readonly stage: IStage;
  /** The one whose budget it is. */
  readonly httpApi: IApi;
  /** For the HTTP API's stage, which also has the access log: where the outage is stored. */
  readonly table?: ITable;
  readonly alarmTopic?: ITopic;
}

export function addPause(parent: Construct, { stage, httpApi, table, alarmTopic }: PauseProps): void {
  const scope = new Construct(parent, 'Pause');
  const stack = Stack.of(scope);
  const resource = stage.node.children.find(CfnStage.isCfnStage);
  if (!resource) throw new Error('The stage has no resource.');
  const alarmName = budgetAlarmName(httpApi);
  const arnFormat = ArnFormat.COLON_RESOURCE_NAME;
  const alarmArn = stack.formatArn({ service: 'cloudwatch', resource: 'alarm', resourceName: alarmName, arnFormat });
  const stages = `arn:${stack.partition}:apigateway:${stack.region}::/apis/${resource.apiId}/stages/*`;

  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('states.amazonaws.com') });
  const permit = (actions: string[], on: string): unknown =>
    role.addToPolicy(new PolicyStatement({ actions, resources: [on] }));
  permit(['cloudwatch:DescribeAlarms'], alarmArn);
  permit(['apigateway:PATCH'], stages);
  if (table) {
    permit(['apigateway:DELETE'], `${stages}/accesslogsettings`);
    permit(LOG_DELIVERY, '*');
    permit(['dynamodb:Query', 'dynamodb:PutItem', 'dynamodb:UpdateItem'], table.tableArn);
    table.encryptionKey?.grant(role, 'kms:Decrypt');
  }

  // As late as possible, so that it has the limits that the construct's owner has added to the stage.
  const steps = Lazy.string({
    produce: () => stack.toJsonString(pauseSteps(alarmName, settingsOf(resource), table?.tableName)),
  });
  const machine = new StateMachine(scope, 'Machine', { role, definitionBody: DefinitionBody.fromString(steps) });

  const starts = {
    // Its changes of state, and its removal.
    OnAlarm: { source: ['aws.cloudwatch'], resources: [alarmArn] },
    // Updating a stage may open it.
    OnDeployment: {
      source: ['aws.cloudformation'],
      detailType: ['CloudFormation Stack Status Change'],
      detail: { 'stack-id': [stack.stackId], 'status-details': { status: DEPLOYED } },
    },
  };
  for (const [id, eventPattern] of Object.entries(starts)) {
    new Rule(scope, id, { eventPattern, targets: [new SfnStateMachine(machine)] });
  }

  addAlarm(scope, 'Failed', alarmTopic, {
    alarmDescription:
      "A pause could not be begun or ended. Look at the state machine's last execution, and start another.",
    metric: new MathExpression({
      expression: 'FILL(failed, 0) + FILL(late, 0)',
      usingMetrics: { failed: machine.metricFailed(), late: machine.metricTimedOut() },
    }),
    threshold: 1,
    evaluationPeriods: 1,
  });
  const reasons = {
    'AwsSolutions-IAM5':
      "The wildcard stands for the name of the API's one stage. The delivery of logs has no resource to name.",
    'AwsSolutions-SF1': 'Step Functions keeps the history of each execution for 90 days.',
    'AwsSolutions-SF2': 'It runs a few times a day at most, and its history shows every step.',
  };
  for (const [id, reason] of Object.entries(reasons)) Validations.of(scope).acknowledge({ id, reason });
}

/** The CDK spells these in lower camel case, and the API in upper. */
function settingsOf({
  apiId,
  stageName,
  defaultRouteSettings,
  routeSettings,
  accessLogSettings,
}: CfnStage): StageSettings {
  const capitalised = (settings: object | undefined): object | undefined =>
    settings &&
    Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [name.replace(/./, (first) => first.toUpperCase()), value]),
    );
  return {
    ApiId: apiId,
    StageName: stageName,
    DefaultRouteSettings: capitalised(defaultRouteSettings),
    RouteSettings: routeSettings,
    AccessLogSettings: capitalised(accessLogSettings),
  };
}
