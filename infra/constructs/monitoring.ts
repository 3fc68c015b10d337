import { Duration } from 'aws-cdk-lib';
import type { HttpStage, WebSocketStage } from 'aws-cdk-lib/aws-apigatewayv2';
import {
  AlarmStatusWidget,
  AlarmWidget,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  Metric,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { FilterPattern, type ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import { METRICS } from '../../lambdas/http/report.ts';
import { addAlarm, addThrottleAlarm, type Functions } from './alarms.ts';
import type { Budget } from './budget.ts';

interface Monitored {
  /** The functions' SERVICE_NAME, which is the dimension of their metrics. */
  readonly service: string;
  readonly alarmTopic?: ITopic;
}

interface MonitoredApi extends Monitored {
  readonly stage: HttpStage;
  readonly table: ITable;
  readonly accessLog: ILogGroup;
  readonly functions: Functions;
  readonly budget: Budget;
}

interface MonitoredPush extends Monitored {
  readonly stage: WebSocketStage;
  readonly live: LambdaFunction;
  readonly socket: LambdaFunction;
  readonly fanout: LambdaFunction;
}

/** The API's alarms and dashboard. */
export function monitorApi(scope: Construct, monitored: MonitoredApi): void {
  const { stage, accessLog, functions, table, budget, service, alarmTopic } = monitored;
  const sum = { statistic: 'Sum' };
  const latency = (statistic: string): IMetric => stage.metricLatency({ statistic, label: statistic });
  const throttled = new MathExpression({
    label: 'Throttled',
    expression: 'FILL(reads, 0) + FILL(writes, 0)',
    usingMetrics: { reads: table.metric('ReadThrottleEvents', sum), writes: table.metric('WriteThrottleEvents', sum) },
  });
  const moves = [METRICS.accepted, METRICS.replayed, METRICS.refused].map(
    (metricName) => new Metric({ namespace: METRICS.namespace, metricName, dimensionsMap: { service }, ...sum }),
  );

  // The gateway's own metric has the 429s among every other 4xx, such as an illegal move.
  const metricName = 'RateLimited';
  accessLog.addMetricFilter('RateLimited', {
    filterPattern: FilterPattern.stringValue('$.status', '=', '429'),
    metricNamespace: METRICS.namespace,
    metricName,
    dimensions: { service: '$.service' },
  });
  const limited = new Metric({ namespace: METRICS.namespace, metricName, dimensionsMap: { service }, ...sum });

  const alarms = [
    ...(budget.alarm ? [budget.alarm] : []),
    // Lambda counts a 500 or 503 that a function answers as a success. The gateway counts those, and crashes too.
    addAlarm(scope, 'ServerErrors', alarmTopic, {
      alarmDescription: 'Five or more requests got a 5xx in five minutes. Look for level ERROR in the logs.',
      metric: stage.metricServerError(),
      threshold: 5,
      evaluationPeriods: 1,
    }),
    addAlarm(scope, 'SlowAnswers', alarmTopic, {
      alarmDescription: 'For 15 minutes, one request in a hundred has taken two seconds or more.',
      metric: stage.metricLatency({ statistic: 'p99' }),
      threshold: 2000,
      evaluationPeriods: 3,
    }),
    addAlarm(scope, 'TableThrottled', alarmTopic, {
      alarmDescription: 'DynamoDB has throttled reads or writes for ten minutes.',
      metric: throttled,
      threshold: 1,
      evaluationPeriods: 2,
    }),
    addThrottleAlarm(scope, alarmTopic, functions),
    addAlarm(scope, 'RateLimited', alarmTopic, {
      alarmDescription:
        'For ten minutes the gateway has been answering 429. The access log has the routes and callers.',
      metric: limited,
      threshold: 5,
      evaluationPeriods: 2,
    }),
  ];

  const graph = (title: string, ...left: IMetric[]): GraphWidget => new GraphWidget({ title, left, width: 12 });
  new Dashboard(scope, 'Dashboard', {
    widgets: [
      [new AlarmStatusWidget({ title: 'Alarms', alarms, width: 24, height: 2 })],
      [
        graph('Estimated dollars, in each five minutes', budget.cost),
        budget.alarm
          ? new AlarmWidget({ title: 'Estimated dollars a day, and the budget', alarm: budget.alarm, width: 12 })
          : graph('Estimated dollars a day', budget.cost.with({ period: Duration.days(1) })),
      ],
      [
        graph('Moves', ...moves),
        graph('Requests', stage.metricCount(), stage.metricClientError(), stage.metricServerError(), limited),
      ],
      [
        graph('Milliseconds to answer', latency('p50'), latency('p99')),
        graph('Table', table.metricConsumedReadCapacityUnits(), table.metricConsumedWriteCapacityUnits(), throttled),
      ],
    ],
  });
}

export function monitorPush(
  scope: Construct,
  { stage, live, socket, fanout, service, alarmTopic }: MonitoredPush,
): void {
  // These functions catch their failures, and no gateway counts those, so the lines in their logs are counted.
  const metricName = 'PushErrors';
  for (const { logGroup } of [socket, fanout]) {
    logGroup.addMetricFilter('Errors', {
      filterPattern: FilterPattern.stringValue('$.level', '=', 'ERROR'),
      metricNamespace: METRICS.namespace,
      metricName,
      dimensions: { service: '$.service' },
    });
  }
  const logged = new Metric({ namespace: METRICS.namespace, metricName, dimensionsMap: { service }, statistic: 'Sum' });

  addAlarm(scope, 'Errors', alarmTopic, {
    alarmDescription: 'Push failed five or more times in five minutes. Look for level ERROR in the logs.',
    metric: new MathExpression({
      expression: 'FILL(logged, 0) + FILL(socket, 0) + FILL(fanout, 0)',
      usingMetrics: { logged, socket: socket.metricErrors(), fanout: fanout.metricErrors() },
    }),
    threshold: 5,
    evaluationPeriods: 1,
  });
  addAlarm(scope, 'Late', alarmTopic, {
    alarmDescription: 'For ten minutes, some changes have reached their watchers ten seconds late or more.',
    metric: fanout.metric('IteratorAge', { statistic: 'Maximum' }),
    threshold: 10_000,
    evaluationPeriods: 2,
  });
  addThrottleAlarm(scope, alarmTopic, { live, socket, fanout });
  addAlarm(scope, 'RateLimited', alarmTopic, {
    alarmDescription: 'For ten minutes the gateway has been refusing sockets or their messages.',
    // A WebSocket API counts here only what it refuses before it calls a function.
    metric: stage.metric('ClientError', { statistic: 'Sum' }),
    threshold: 5,
    evaluationPeriods: 2,
  });
}
