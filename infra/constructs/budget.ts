// The estimate of what the last 24 hours have cost, and the alarm on it that pauses the deployment.
import { Duration } from 'aws-cdk-lib';
import type { IApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { type Alarm, ComparisonOperator, MathExpression, Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { FilterPattern, type ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import { ACCESS_LINE, PRICES } from '../../lambdas/budget/prices.ts';
import { METRICS } from '../../lambdas/http/report.ts';
import { addAlarm } from './alarms.ts';
import { refuse } from './options.ts';

export const DEFAULT_DAILY_BUDGET = 5;

/** Other stacks find the alarm by this. An export could not be dropped together with the budget. */
export const budgetAlarmName = ({ apiId }: IApi): string => `tictactoe-${apiId}-OverBudget`;

interface BudgetProps {
  readonly dailyBudget?: number | 'none';
  readonly httpApi: IApi;
  readonly accessLog: ILogGroup;
  readonly service: string;
  readonly alarmTopic?: ITopic;
}

export interface Budget {
  readonly cost: Metric;
  readonly alarm?: Alarm;
}

/** The functions log their own costs. This adds the gateway's, also for requests that reach no function. */
export function addBudget(scope: Construct, props: BudgetProps): Budget {
  const { dailyBudget = DEFAULT_DAILY_BUDGET, httpApi, accessLog, service, alarmTopic } = props;
  if (dailyBudget !== 'none' && !(Number.isFinite(dailyBudget) && dailyBudget > 0)) {
    refuse('dailyBudget', 'dollars above 0, or "none"', dailyBudget);
  }
  const filters = [
    ['Admitted', '!=', ACCESS_LINE + PRICES.httpRequest],
    ['Throttled', '=', ACCESS_LINE],
  ] as const;
  for (const [name, comparison, dollars] of filters) {
    accessLog.addMetricFilter(`${name}Cost`, {
      filterPattern: FilterPattern.stringValue('$.status', comparison, '429'),
      metricNamespace: METRICS.namespace,
      metricName: METRICS.cost,
      metricValue: dollars.toFixed(10),
      dimensions: { deployment: '$.service' },
    });
  }
  const cost = new Metric({
    namespace: METRICS.namespace,
    metricName: METRICS.cost,
    dimensionsMap: { deployment: service },
    statistic: 'Sum',
  });
  if (dailyBudget === 'none') return { cost };

  // Without FILL, an empty day makes the alarm look at older ones. Over a longer period, it is evaluated only hourly.
  const day = new MathExpression({
    label: 'Dollars',
    expression: 'FILL(cost, 0)',
    usingMetrics: { cost },
    period: Duration.days(1),
  });
  const alarm = addAlarm(scope, 'OverBudget', alarmTopic, {
    alarmName: budgetAlarmName(httpApi),
    alarmDescription:
      'The last 24 hours have cost more than dailyBudget, so the deployment is paused. Raise it to resume.',
    metric: day,
    comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
    threshold: dailyBudget,
    evaluationPeriods: 1,
  });
  return { cost, alarm };
}
