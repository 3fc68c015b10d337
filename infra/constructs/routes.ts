import { Validations } from 'aws-cdk-lib';
import {
  HttpMethod,
  HttpRoute,
  HttpRouteKey,
  type IHttpApi,
  type IHttpRouteAuthorizer,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { type FunctionName, methodsOf, type Route, routes, UNKNOWN_PATH } from '../../core/contract/routes.ts';

/**
 * Adds every route of the route table that one of these functions serves. They belong to `parent`, whereas
 * `httpApi.addRoutes` would put them in the API's stack, and so tie it to the stack of the function.
 */
export function addRoutes(
  parent: Construct,
  httpApi: IHttpApi,
  functions: Partial<Record<FunctionName, IFunction>>,
  createAuthorizer?: IHttpRouteAuthorizer,
): Construct {
  const scope = new Construct(parent, 'Routes');
  for (const [name, route] of Object.entries<Route>(routes)) {
    const handler = functions[route.servedBy];
    if (!handler) continue;
    const integration = new HttpLambdaIntegration('Integration', handler);
    for (const method of methodsOf(route)) {
      new HttpRoute(scope, method === 'HEAD' ? `${name}Head` : name, {
        httpApi,
        routeKey: HttpRouteKey.with(route.path, HttpMethod[method]),
        integration,
        authorizer: route.guarded && createAuthorizer,
      });
    }
  }
  if (functions.stateless) {
    const integration = new HttpLambdaIntegration('Integration', functions.stateless);
    // Not `ANY`, which would take the preflight requests away from the gateway.
    for (const method of [HttpMethod.GET, HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH, HttpMethod.DELETE]) {
      new HttpRoute(scope, `unknown${method}`, {
        httpApi,
        routeKey: HttpRouteKey.with(UNKNOWN_PATH, method),
        integration,
      });
    }
  }
  Validations.of(scope).acknowledge({
    id: 'AwsSolutions-APIG4',
    reason: "Players have no accounts. Reading takes a game's unguessable id, and the function checks a seat's token.",
  });
  return scope;
}
