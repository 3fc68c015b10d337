// A state machine with one job: to make a stage agree with the budget's alarm. It reads the alarm before and after it
// acts, so a repeated or late start does no harm.
import type {
  DeleteAccessLogSettingsCommandInput,
  RouteSettings,
  UpdateStageCommandInput,
} from '@aws-sdk/client-apigatewayv2';
import type { DescribeAlarmsCommandInput } from '@aws-sdk/client-cloudwatch';
import type { PutItemCommandInput, QueryCommandInput, UpdateItemCommandInput } from '@aws-sdk/client-dynamodb';
import { Aws } from 'aws-cdk-lib';
import { OUTAGES } from '../../lambdas/store/outages.ts';

/** A stage as its template has it. */
export type StageSettings = Pick<
  UpdateStageCommandInput,
  'ApiId' | 'StageName' | 'DefaultRouteSettings' | 'RouteSettings' | 'AccessLogSettings'
>;

interface Calls {
  'cloudwatch:describeAlarms': DescribeAlarmsCommandInput;
  'apigatewayv2:updateStage': UpdateStageCommandInput;
  'apigatewayv2:deleteAccessLogSettings': DeleteAccessLogSettingsCommandInput;
  'dynamodb:query': QueryCommandInput;
  'dynamodb:putItem': PutItemCommandInput;
  'dynamodb:updateItem': UpdateItemCommandInput;
}

type States = Record<string, object>;

/** For about a quarter of an hour. */
const PATIENTLY = { ErrorEquals: ['States.ALL'], IntervalSeconds: 1, MaxDelaySeconds: 60, MaxAttempts: 20 };

const call = <Name extends keyof Calls>(
  name: Name,
  Arguments: Calls[Name],
  Next: string,
  more: object = {},
): object => ({
  Type: 'Task',
  Resource: `arn:${Aws.PARTITION}:states:::aws-sdk:${name}`,
  Arguments,
  Retry: [PATIENTLY],
  Next,
  ...more,
});

const choice = (condition: string, Next: string, Default: string): object => ({
  Type: 'Choice',
  Choices: [{ Condition: `{% ${condition} %}`, Next }],
  Default,
});

const closed = (settings: RouteSettings): RouteSettings => ({
  ...settings,
  ThrottlingRateLimit: 0,
  ThrottlingBurstLimit: 0,
});

/** With a `tableName`, the pause is stored there as an outage. */
export function pauseSteps(
  alarmName: string,
  { AccessLogSettings, ...limits }: StageSettings,
  tableName?: string,
): object {
  const { ApiId, StageName, DefaultRouteSettings, RouteSettings = {} } = limits;
  // A limit can't be unset, so only those that the template names are touched.
  const noLimits = {
    ...limits,
    DefaultRouteSettings: DefaultRouteSettings && closed(DefaultRouteSettings),
    RouteSettings: Object.fromEntries(Object.entries(RouteSettings).map(([key, settings]) => [key, closed(settings)])),
  };
  const restoreLog = AccessLogSettings ? 'Restore the log' : 'Read the alarm again';
  // With no budget there is no alarm, and so no pause.
  const readAlarm = (next: string, Assign: object): object =>
    call('cloudwatch:describeAlarms', { AlarmNames: [alarmName] }, next, { Assign, Output: {} });
  const isOver = "'ALARM' in $states.result.MetricAlarms.StateValue";
  const isAbsent = ['ApiGatewayV2.NotFoundException'];

  const States: States = {
    'Read the alarm': readAlarm('Over budget?', { isOver: `{% ${isOver} %}`, isUnfinished: false }),
    'Over budget?': choice('$isOver', tableName ? 'Look for an outage' : 'Throttle', 'Restore the limits'),
    Throttle: call('apigatewayv2:updateStage', noLimits, AccessLogSettings ? 'Stop the log' : 'Read the alarm again'),
    'Restore the limits': call('apigatewayv2:updateStage', limits, tableName ? 'Find the outage' : restoreLog),
    ...(tableName && outageSteps(tableName, restoreLog)),
    ...(AccessLogSettings && {
      'Stop the log': call('apigatewayv2:deleteAccessLogSettings', { ApiId, StageName }, 'Read the alarm again', {
        Retry: [{ ErrorEquals: isAbsent, MaxAttempts: 0 }, PATIENTLY],
        Catch: [{ ErrorEquals: isAbsent, Next: 'Read the alarm again' }],
      }),
      // Last, and in a call of its own, so that trouble with the log keeps nobody from playing.
      'Restore the log': call(
        'apigatewayv2:updateStage',
        { ApiId, StageName, AccessLogSettings },
        'Read the alarm again',
      ),
    }),
    'Read the alarm again': readAlarm('Still so?', { isDone: `{% $not($isUnfinished) and $isOver = (${isOver}) %}` }),
    'Still so?': choice('$isDone', 'Done', 'Wait'),
    Wait: { Type: 'Wait', Seconds: '{% $isUnfinished ? 30 : 0 %}', Next: 'Read the alarm' },
    Done: { Type: 'Succeed' },
  };
  return { QueryLanguage: 'JSONata', StartAt: 'Read the alarm', TimeoutSeconds: 3600, States };
}

/** The outage begins before the stage is throttled, and ends after it has been opened. Two starts at once may begin one each. */
function outageSteps(TableName: string, afterEnding: string): States {
  const findOpen: QueryCommandInput = {
    TableName,
    KeyConditionExpression: 'pk = :outages',
    FilterExpression: 'attribute_not_exists(#to)',
    ExpressionAttributeNames: { '#to': 'to' },
    ExpressionAttributeValues: { ':outages': { S: OUTAGES } },
    ScanIndexForward: false,
    Limit: 20,
    ConsistentRead: true,
  };
  const found = { Assign: { open: '{% [$states.result.Items.sk.S] %}', time: '{% $string($millis()) %}' } };
  // A flood may have the table throttling, and that must not keep the pause from starting. It is tried again afterwards.
  const orGoOn = {
    Retry: [{ ...PATIENTLY, MaxAttempts: 2 }],
    Catch: [{ ErrorEquals: ['States.ALL'], Assign: { isUnfinished: true }, Next: 'Throttle' }],
  };
  const pk = { S: OUTAGES };
  const begun = { pk, sk: { S: "{% $pad($time, -15, '0') & '#' %}" }, from: { N: '{% $time %}' } };
  const ending: UpdateItemCommandInput = {
    TableName,
    Key: { pk, sk: { S: '{% $open[0] %}' } },
    UpdateExpression: 'SET #to = if_not_exists(#to, :time)',
    ExpressionAttributeNames: { '#to': 'to' },
    ExpressionAttributeValues: { ':time': { N: '{% $time %}' } },
  };
  return {
    'Look for an outage': call('dynamodb:query', findOpen, 'Has it begun?', { ...found, ...orGoOn }),
    'Has it begun?': choice('$count($open) > 0', 'Throttle', 'Begin the outage'),
    'Begin the outage': call('dynamodb:putItem', { TableName, Item: begun }, 'Throttle', orGoOn),
    'Find the outage': call('dynamodb:query', findOpen, 'Does it go on?', found),
    'Does it go on?': choice('$count($open) > 0', 'End the outage', afterEnding),
    'End the outage': call('dynamodb:updateItem', ending, 'Find the outage'),
  };
}
