// The webhook is an API destination, so its retries and dead letters are EventBridge's work.
import { Fn, SecretValue, Token, Validations } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import {
  ApiDestination,
  Authorization,
  Connection,
  HttpMethod,
  type IEventBus,
  Rule,
  RuleTargetInput,
} from 'aws-cdk-lib/aws-events';
import { ApiDestination as DestinationTarget, SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { EVENT_SOURCE } from '../../core/contract/answers.ts';
import { addAlarm } from './alarms.ts';
import { refuse } from './options.ts';

export interface WebhookProps {
  /** It must be HTTPS. */
  readonly url: string;
  /**
   * Its whole text is sent as the bearer token. It is read when the stack creates or updates the connection.
   * It may have up to 505 characters, and no colon or control character.
   * @default a new secret of 40 letters and digits
   */
  readonly secret?: ISecret;
}

type Events = Construct & { readonly bus: IEventBus; readonly deadLetters: IQueue };

/** Posts the events of one table, since the bus may be shared. */
export function addWebhook(
  events: Events,
  { url, secret: given }: WebhookProps,
  tableArn: string,
  alarmTopic?: ITopic,
): { scope: Construct; secret: ISecret } {
  if (!Token.isUnresolved(url) && !(url.startsWith('https://') && URL.canParse(url))) {
    refuse('webhook', 'a URL that begins with https://', url);
  }
  const scope = new Construct(events, 'Webhook');
  const secret = given ?? addSecret(scope);
  // The template holds a reference, which CloudFormation resolves.
  const bearer = SecretValue.unsafePlainText(`Bearer ${secret.secretValue.unsafeUnwrap()}`);
  const connection = new Connection(scope, 'Connection', {
    authorization: Authorization.apiKey('Authorization', bearer),
  });
  const destination = new ApiDestination(scope, 'Destination', {
    connection,
    endpoint: url,
    httpMethod: HttpMethod.POST,
  });
  const rule = new Rule(scope, 'Rule', {
    eventBus: events.bus,
    eventPattern: { source: [EVENT_SOURCE], resources: [tableArn] },
    targets: [
      new DestinationTarget(destination, {
        event: RuleTargetInput.fromEventPath('$.detail'),
        deadLetterQueue: events.deadLetters,
      }),
    ],
  });

  // A post that fails is tried for a day before it is a dead letter. The default bus is no dimension of a rule's metrics.
  const { eventBusName } = events.bus;
  // CloudFormation calls a rule "BUS|RULE", or on the default bus "RULE".
  // Joined to itself with a bar, either has RULE as its second part.
  const RuleName = Fn.select(1, Fn.split('|', `${rule.ruleName}|${rule.ruleName}`));
  addAlarm(scope, 'Retried', alarmTopic, {
    alarmDescription: 'For ten minutes, posts to the webhook have failed and been sent again. Look at the receiver.',
    metric: new Metric({
      namespace: 'AWS/Events',
      metricName: 'RetryInvocationAttempts',
      dimensionsMap: { ...(eventBusName !== 'default' && { EventBusName: eventBusName }), RuleName },
      statistic: 'Sum',
    }),
    threshold: 1,
    evaluationPeriods: 2,
  });

  // A connection has no metric. Its changes are events on the account's default bus.
  const deauthorised = new Rule(scope, 'Deauthorisations', {
    eventPattern: {
      source: ['aws.events'],
      detailType: ['Connection Deauthorized'],
      resources: [connection.connectionArn],
    },
    targets: [new SqsQueue(events.deadLetters)],
  });
  addAlarm(scope, 'Deauthorised', alarmTopic, {
    alarmDescription: "EventBridge has stopped posting to the webhook. Update the connection's authorisation.",
    metric: new Metric({
      namespace: 'AWS/Events',
      metricName: 'TriggeredRules',
      dimensionsMap: { RuleName: deauthorised.ruleName },
      statistic: 'Sum',
    }),
    threshold: 1,
    evaluationPeriods: 1,
  });
  return { scope, secret };
}

function addSecret(scope: Construct): ISecret {
  const secret = new Secret(scope, 'Secret', {
    generateSecretString: { excludePunctuation: true, passwordLength: 40 },
  });
  Validations.of(secret).acknowledge({
    id: 'AwsSolutions-SMG4',
    reason: "The webhook's receiver holds this secret too, so it can't be rotated from here alone.",
  });
  return secret;
}
