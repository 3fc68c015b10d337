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
import { type Route, routeKey, routes } from '../../core/contract/routes.ts';
import { addLogGroup } from './function.ts';
import { DEFAULT_RATES, originsOf, throttleOf } from './options.ts';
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
  const { rateLimit, burstQuota, domain, basePath, service } = props;
  const { costlyRateLimit = rateLimit === undefined ? DEFAULT_RATES.costly : rateLimit / 10 } = props;
  const stage = new HttpStage(scope, 'Stage', {
    httpApi,
    autoDeploy: true,
    throttle: throttleOf('rateLimit', rateLimit ?? DEFAULT_RATES.other, burstQuota),
    domainMapping: domain && { domainName: domain, mappingKey: basePath.slice(1) || undefined },
    accessLogSettings: {
      destination: new LogGroupLogDestination(props.accessLog),
      format: AccessLogFormat.custom(JSON.stringify({ service, ...ACCESS_LOG })),
    },
  });

  const playing = throttleOf('rateLimit', rateLimit ?? DEFAULT_RATES.playing, burstQuota);
  const costly = throttleOf('costlyRateLimit', costlyRateLimit, burstQuota);
  // HEAD does all the work of GET, under a limit of its own.
  const head = throttleOf('costlyRateLimit', costlyRateLimit / 10, burstQuota);
  const limits = Object.fromEntries([routes.playMove, routes.getGame].map((route) => [routeKey(route), playing]));
  for (const route of Object.values<Route>(routes).filter((each) => each.costly)) {
    limits[routeKey(route)] = costly;
    if (route.method === 'GET') limits[routeKey({ ...route, method: 'HEAD' })] = head;
  }
  throttleRoutes(stage, limits);
  return stage;
}

/** The CDK has no property for this. The stage must depend on the routes: the gateway refuses a key that it doesn't know. */
export function throttleRoutes(stage: IStage, limits: Readonly<Record<string, ThrottleSettings>>): void {
  const settings = Object.entries(limits).map(([key, { rateLimit, burstLimit }]) => [
    key,
    { ThrottlingRateLimit: rateLimit, ThrottlingBurstLimit: burstLimit },
  ]);
  for (const resource of stage.node.children.filter(CfnStage.isCfnStage))
    resource.routeSettings = Object.fromEntries(settings);
}
