import { Duration } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  CfnStage,
  CorsHttpMethod,
  HttpApi,
  HttpStage,
  type IStage,
  LogGroupLogDestination,
  type ThrottleSettings,
} from 'aws-cdk-lib/aws-apigatewayv2';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import { CORS } from '../../core/contract/headers.ts';
import { type Route, routeKeys, routes } from '../../core/contract/routes.ts';
import { addLogGroup } from './function.ts';
import { DEFAULT_RATE_LIMIT, originsOf, throttleOf } from './options.ts';
import type { FunctionSettings, TicTacToeApiProps } from './props.ts';

/** The route's pattern stands in for the path, because the path holds a game's id, which lets anyone read the game. */
const ACCESS_LOG = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  ip: '$context.identity.sourceIp',
  route: '$context.routeKey',
  status: '$context.status',
  milliseconds: '$context.responseLatency',
  error: '$context.error.responseType',
  integrationError: '$context.integrationErrorMessage',
};

export function addHttpApi(scope: Construct, name: string, props: TicTacToeApiProps<ITable>): HttpApi {
  const { corsOrigins = ['*'], disableExecuteApiEndpoint } = props;
  const corsPreflight = {
    allowOrigins: originsOf(corsOrigins),
    allowMethods: CORS.allowMethods.map((method) => CorsHttpMethod[method]),
    allowHeaders: [...CORS.allowHeaders],
    exposeHeaders: [...CORS.exposeHeaders],
    maxAge: Duration.seconds(CORS.maxAgeSeconds),
  };
  return new HttpApi(scope, 'Http', {
    apiName: name,
    createDefaultStage: false,
    disableExecuteApiEndpoint,
    corsPreflight: corsOrigins.length > 0 ? corsPreflight : undefined,
  });
}

/** Any other name takes room in a policy of the whole account, and once that is full, no stage can be deployed. */
export function addAccessLog(scope: Construct, httpApi: HttpApi, settings: FunctionSettings): ILogGroup {
  return addLogGroup(scope, 'GatewayLogs', settings, `/aws/vendedlogs/tictactoe/${httpApi.apiId}`);
}

interface StageProps extends TicTacToeApiProps<ITable> {
  readonly burstQuota: number;
  readonly basePath: string;
  readonly accessLog: ILogGroup;
  readonly service: string;
}

/** The API's one stage: throttled, logged, and on the domain if there is one. */
export function addStage(scope: Construct, httpApi: HttpApi, props: StageProps): HttpStage {
  const {
    rateLimit = DEFAULT_RATE_LIMIT,
    costlyRateLimit = rateLimit / 10,
    burstQuota,
    domain,
    basePath,
    service,
  } = props;
  const stage = new HttpStage(scope, 'Stage', {
    httpApi,
    autoDeploy: true,
    throttle: throttleOf('rateLimit', rateLimit, burstQuota),
    domainMapping: domain && { domainName: domain, mappingKey: basePath.slice(1) || undefined },
    accessLogSettings: {
      destination: new LogGroupLogDestination(props.accessLog),
      format: AccessLogFormat.custom(JSON.stringify({ service, ...ACCESS_LOG })),
    },
  });

  const costly = Object.values<Route>(routes).filter((route) => route.costly);
  throttleRoutes(stage, costly.flatMap(routeKeys), throttleOf('costlyRateLimit', costlyRateLimit, burstQuota));
  return stage;
}

/** The CDK has no property for this. The stage must depend on the routes: the gateway refuses a key that it doesn't know. */
export function throttleRoutes(
  stage: IStage,
  keys: readonly string[],
  { rateLimit, burstLimit }: ThrottleSettings,
): void {
  const settings = { ThrottlingRateLimit: rateLimit, ThrottlingBurstLimit: burstLimit };
  for (const resource of stage.node.children.filter(CfnStage.isCfnStage)) {
    resource.routeSettings = Object.fromEntries(keys.map((key) => [key, settings]));
  }
}
