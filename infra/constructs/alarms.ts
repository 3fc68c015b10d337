import { Stack, Token } from 'aws-cdk-lib';
import type { IApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { Alarm, type AlarmProps, MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { type ITopic, Subscription, SubscriptionProtocol, Topic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import { BUNDLES, type Bundle } from '../../lambdas/bundles.ts';
import { CONSTRUCT_IDS } from './function.ts';
import { EMAIL, refuse } from './options.ts';

/** A period with no data counts as healthy. */
export function addAlarm(scope: Construct, id: string, topic: ITopic | undefined, props: AlarmProps): Alarm {
  const alarm = new Alarm(scope, id, { treatMissingData: TreatMissingData.NOT_BREACHING, ...props });
  if (topic) {
    alarm.addAlarmAction(new SnsAction(topic));
    alarm.addOkAction(new SnsAction(topic));
  }
  return alarm;
}

export type Functions = Partial<Readonly<Record<Bundle, LambdaFunction>>>;

/** A call that Lambda refuses reaches no code, so it leaves no line in a log and is not counted as an error. */
export function addThrottleAlarm(scope: Construct, topic: ITopic | undefined, functions: Functions): Alarm {
  const metrics = BUNDLES.flatMap((bundle) => {
    const metric = functions[bundle]?.metricThrottles();
    return metric ? [[CONSTRUCT_IDS[bundle].toLowerCase(), metric] as const] : [];
  });
  return addAlarm(scope, 'FunctionsThrottled', topic, {
    alarmDescription: "Lambda refused five or more calls in five minutes. Raise the account's concurrent executions.",
    metric: new MathExpression({
      expression: metrics.map(([name]) => `FILL(${name}, 0)`).join(' + '),
      usingMetrics: Object.fromEntries(metrics),
    }),
    threshold: 5,
    evaluationPeriods: 1,
  });
}

const topicNameOf = ({ apiId }: IApi): string => `tictactoe-${apiId}-alarms`;

/** Subscribes the address to the given topic, or else to a new one. */
export function addAlarmEmail(scope: Construct, httpApi: IApi, address: string, given?: ITopic): ITopic {
  if (!Token.isUnresolved(address) && !EMAIL.test(address)) refuse('alarmEmail', 'an e-mail address', address);
  const topic = given ?? new Topic(scope, 'Alarms', { topicName: topicNameOf(httpApi), enforceSSL: true });
  if (!given) {
    // A policy of the topic's own replaces the default one, which let CloudWatch in.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
      }),
    );
  }
  new Subscription(scope, 'AlarmEmail', { topic, protocol: SubscriptionProtocol.EMAIL, endpoint: address });
  return topic;
}

/** That new topic, by its name. An export could not be dropped together with the address. */
export const emailTopicIn = (scope: Construct, httpApi: IApi): ITopic =>
  Topic.fromTopicArn(scope, 'Alarms', Stack.of(scope).formatArn({ service: 'sns', resource: topicNameOf(httpApi) }));
