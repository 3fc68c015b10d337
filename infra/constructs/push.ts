import { Duration, Names, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { WebSocketApi, WebSocketStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { WebSocketLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { FilterCriteria, FilterRule, type Function as LambdaFunction, StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { DynamoEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { TABLE } from '../../lambdas/store/dynamodb.ts';
import { HEAD_SORT_KEY } from '../../lambdas/store/head.ts';
import type { TicTacToeApi } from './api.ts';
import { addFunction, allow, DEFAULT_MEMORY_SIZE } from './function.ts';
import { throttleRoutes } from './gateway.ts';
import { monitorPush } from './monitoring.ts';
import { DEFAULT_RATES, throttleOf, wholeNumber } from './options.ts';
import { addPause } from './pause.ts';
import { addRoutes } from './routes.ts';
import { addTable, requireStream } from './table.ts';

export interface TicTacToePushProps {
  /** The API whose games are pushed. It gains `GET /v1/live`, and may be in another stack of the same region. */
  readonly api: TicTacToeApi<ITable>;
  /**
   * The new sockets a second, and the messages a second from clients, that the gateway lets through.
   * @default 10
   */
  readonly rateLimit?: number;
  /**
   * The sockets that may watch one game, up to 1,000. A change is one post to each, and `rateLimit` doesn't hold posts
   * back: they count against the account's quota at the gateway, which the HTTP API shares.
   * @default 20
   */
  readonly maxWatchers?: number;
  /**
   * The fan-outs that may run at once for each shard of the table's stream, up to 10. Each counts against the account's
   * concurrent executions, of which a new account has 10.
   * @default 1
   */
  readonly parallelizationFactor?: number;
  /**
   * Is told when an alarm starts and when it ends.
   * @default the topic that the API has made for its `alarmEmail`
   */
  readonly alarmTopic?: ITopic;
}

/** Each is paid for with every move, so they multiply what a flood can cost. */
const DEFAULT_WATCHERS = 20;

/** A game's watchers are one item, which each watch writes whole. */
const MOST_WATCHERS = 1000;

/** In one call of the fan-out, if every game of its batch is full. */
const MOST_POSTS = 5000;

/** In MB: what Lambda gives a whole core for. Signing posts is all CPU. */
const ONE_CORE = 1769;

export const CHANGED_HEADS = FilterCriteria.filter({
  eventName: FilterRule.or('INSERT', 'MODIFY'),
  dynamodb: { Keys: { [TABLE.sortKey]: { S: FilterRule.isEqual(HEAD_SORT_KEY) } } },
});

/** A WebSocket API for watchers, fed from the stream of the games' table. */
export class TicTacToePush extends Construct {
  /** The WebSocket's URL, which clients learn from `GET /v1/live`. */
  readonly url: string;

  constructor(scope: Construct, id: string, props: TicTacToePushProps) {
    super(scope, id);
    const { api, rateLimit = DEFAULT_RATES.sockets, alarmTopic = api.emailTopicIn(this) } = props;
    const maxWatchers = wholeNumber('maxWatchers', props.maxWatchers ?? DEFAULT_WATCHERS, 1, MOST_WATCHERS);
    const settings = api.functionSettings;
    const { memorySize = DEFAULT_MEMORY_SIZE } = settings;
    requireStream(api.table, 'Push');
    const service = Names.uniqueResourceName(this, { maxLength: 128 });
    const webSocketApi = new WebSocketApi(this, 'WebSocket', { apiName: service });
    const stage = new WebSocketStage(this, 'Stage', { webSocketApi, stageName: 'v1', autoDeploy: true });
    this.url = stage.url;

    // Watchers renew their places every few minutes, so nothing here is worth keeping.
    const watchers = addTable(this, 'Watchers', {
      removalPolicy: RemovalPolicy.DESTROY,
      encryptionKey: api.table.encryptionKey,
    });
    const audience = {
      SERVICE_NAME: service,
      WATCHERS_TABLE_NAME: watchers.tableName,
      CONNECTIONS_URL: stage.callbackUrl,
    };
    const socket = addFunction(
      this,
      'socket',
      { ...audience, TABLE_NAME: api.table.tableName, MAX_WATCHERS: String(maxWatchers) },
      settings,
    );
    const fanout = addFunction(this, 'fanout', audience, {
      ...settings,
      // An account that allows more than the default allows this too.
      memorySize: memorySize > DEFAULT_MEMORY_SIZE ? Math.max(memorySize, ONE_CORE) : memorySize,
      timeout: Duration.minutes(1),
    });
    // A read commits a timeout that is due.
    allow(socket, api.table, ['GetItem', 'Query', 'PutItem', 'DeleteItem']);
    for (const handler of [socket, fanout]) {
      allow(handler, watchers, ['GetItem', 'UpdateItem']);
      allowPosting(handler, stage);
    }

    // An integration lets only its first route call the function, so each route has its own.
    for (const key of ['$connect', '$default', '$disconnect']) {
      stage.node.addDependency(
        webSocketApi.addRoute(key, { integration: new WebSocketLambdaIntegration('Integration', socket) }),
      );
    }
    // Only what a client can cause is throttled, not the cleaning up after it.
    const throttle = throttleOf('rateLimit', rateLimit, api.burstQuota);
    throttleRoutes(stage, { $connect: throttle, $default: throttle });
    addPause(this, { stage, httpApi: api.httpApi, alarmTopic });

    fanout.addEventSource(
      new DynamoEventSource(api.table, {
        startingPosition: StartingPosition.LATEST,
        filters: [CHANGED_HEADS],
        batchSize: Math.min(25, Math.floor(MOST_POSTS / maxWatchers)),
        parallelizationFactor: wholeNumber('parallelizationFactor', props.parallelizationFactor ?? 1, 1, 10),
        // By default a failing batch blocks its shard for a day. Watchers catch up when they renew.
        reportBatchItemFailures: true,
        retryAttempts: 3,
        maxRecordAge: Duration.minutes(5),
      }),
    );

    const live = addFunction(this, 'live', { SERVICE_NAME: service, SOCKET_URL: this.url }, settings);
    addRoutes(this, api.httpApi, { live });
    monitorPush(this, { stage, live, socket, fanout, service, alarmTopic });

    Validations.of(webSocketApi).acknowledge({
      id: 'AwsSolutions-APIG4',
      reason: "Watching takes a game's unguessable id, as reading does.",
    });
    Validations.of(stage).acknowledge({
      id: 'AwsSolutions-APIG1',
      reason: "A WebSocket's access log needs a role that is set for the whole account. The function logs every event.",
    });
  }
}

/** The CDK's own grant also allows closing sockets and asking who is behind them. */
function allowPosting(handler: LambdaFunction, stage: WebSocketStage): void {
  const sockets = Stack.of(stage).formatArn({
    service: 'execute-api',
    resource: stage.api.apiId,
    resourceName: `${stage.stageName}/POST/@connections/*`,
  });
  handler.addToRolePolicy(new PolicyStatement({ actions: ['execute-api:ManageConnections'], resources: [sockets] }));
  Validations.of(handler.role ?? handler).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: "The wildcard stands for a socket's id, which the gateway makes up when a watcher connects.",
  });
}
