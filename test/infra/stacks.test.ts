import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { AwsSolutionsChecks } from 'cdk-nag';
import { beforeAll, describe, expect, test } from 'vitest';
import { routeKeys, routes } from '../../core/contract/routes.ts';
import { TicTacToeApi, TicTacToePush } from '../../infra/constructs/index.ts';
import { addStacks } from '../../infra/stacks.ts';
import { REQUEST_TIME_LIMIT_MS } from '../../lambdas/store/dynamodb.ts';
import { EVERY_SETTING, EXISTING_TABLE, functionIn, newApp, stacksOf, synth, templateRules } from './synth.ts';

const throttle = (ThrottlingRateLimit, ThrottlingBurstLimit) => ({ ThrottlingRateLimit, ThrottlingBurstLimit });

describe('by default', () => {
  let stacks;
  let api;
  let push;
  const everywhere = (type) => stacks.flatMap((stack) => stack.all(type));
  beforeAll(() => {
    stacks = synth();
    [api, push] = stacks;
  });

  test('the table keeps its logical id and its stack, because a new id would be a new, empty table', () => {
    expect(stacks.map(({ name }) => name)).toEqual(['TicTacToe', 'TicTacToePush']);
    expect(api.all('DynamoDB::GlobalTable')).toMatchObject([
      {
        id: 'ApiTableDB4CD73A',
        DeletionPolicy: 'Retain',
        UpdateReplacePolicy: 'Retain',
        BillingMode: 'PAY_PER_REQUEST',
        KeySchema: [
          { AttributeName: 'pk', KeyType: 'HASH' },
          { AttributeName: 'sk', KeyType: 'RANGE' },
        ],
        TimeToLiveSpecification: { AttributeName: 'ttl', Enabled: true },
        StreamSpecification: { StreamViewType: 'NEW_IMAGE' },
        Replicas: [
          { DeletionProtectionEnabled: true, PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true } },
        ],
      },
    ]);
  });

  test('nothing but the games outlives the stacks', () => {
    const resources = stacks.flatMap(({ template }) => Object.entries(template.Resources));
    expect(resources.filter(([, { DeletionPolicy }]) => DeletionPolicy === 'Retain').map(([id]) => id)).toEqual([
      'ApiTableDB4CD73A',
    ]);
  });

  test('the gateway has the routes of the route table, and may call the function of each', () => {
    const found = stacks.flatMap((stack) => stack.all('ApiGatewayV2::Route').map(({ RouteKey }) => RouteKey));
    const unknown = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => `${method} /v1/{proxy+}`);
    expect(found.sort()).toEqual(
      [...Object.values(routes).flatMap(routeKeys), ...unknown, '$connect', '$default', '$disconnect'].sort(),
    );
    const sources = JSON.stringify(everywhere('Lambda::Permission').map(({ SourceArn }) => SourceArn));
    for (const key of found) expect(sources).toContain(`*${key.replace(/^\w+ /, '')}"`);
  });

  test('both gateways are throttled, and the costly routes the most', () => {
    const [http, webSocket] = everywhere('ApiGatewayV2::Stage');
    expect(http.DefaultRouteSettings).toEqual(throttle(10, 20));
    const costly = [
      'POST /v1/games',
      'POST /v1/games/{id}/rematch',
      'POST /v1/judge',
      'POST /v1/hint',
      'DELETE /v1/me',
      'DELETE /v1/users/{id}',
      'PATCH /v1/leagues/{id}',
      'PATCH /v1/leagues/{id}/members/{user}',
      'PUT /v1/leagues/{id}/results/{number}/void',
    ];
    const ofLeague = ['', '/standings', '/members', '/results', '/games'].map((suffix) => `leagues/{id}${suffix}`);
    const lists = [
      'me/games',
      'users/{id}/games',
      'results',
      ...ofLeague,
      'games/{id}/board.png',
      'games/{id}/record.sgf',
    ];
    expect(http.RouteSettings).toEqual({
      'PUT /v1/games/{id}/moves/{number}': throttle(100, 200),
      'GET /v1/games/{id}': throttle(100, 200),
      ...Object.fromEntries([...costly, ...lists.map((path) => `GET /v1/${path}`)].map((key) => [key, throttle(3, 6)])),
      ...Object.fromEntries(lists.map((path) => [`HEAD /v1/${path}`, throttle(0.3, 1)])),
    });
    expect(webSocket.RouteSettings).toEqual({ $connect: throttle(10, 20), $default: throttle(10, 20) });
  });

  test('a stage is made after the routes that it throttles, or the gateway would refuse it', () => {
    for (const stack of stacks) {
      const [{ RouteSettings, DependsOn }] = stack.all('ApiGatewayV2::Stage');
      const earlier = stack.all('ApiGatewayV2::Route').filter(({ id }) => DependsOn?.includes(id));
      expect(earlier.map(({ RouteKey }) => RouteKey)).toEqual(expect.arrayContaining(Object.keys(RouteSettings)));
    }
  });

  test('a page on any origin may play, and read the headers that it needs', () => {
    expect(api.all('ApiGatewayV2::Api')[0].CorsConfiguration).toMatchObject({
      AllowOrigins: ['*'],
      AllowMethods: expect.arrayContaining(Object.values(routes).map(({ method }) => method)),
      AllowHeaders: expect.arrayContaining(['authorization', 'idempotency-key', 'if-none-match', 'content-type']),
      ExposeHeaders: ['etag', 'location', 'retry-after', 'date'],
    });
  });

  test("the access log has the request's id and route, and nothing that can hold a game's id", () => {
    const { Format } = api.all('ApiGatewayV2::Stage')[0].AccessLogSettings;
    expect(JSON.parse(Format)).toMatchObject({ requestId: '$context.requestId', route: '$context.routeKey' });
    expect(JSON.parse(Format).integrationError).toBe('$context.integrationErrorMessage');
    expect(Format).not.toMatch(/path|error\.message/i);
  });

  test("the access log's group is one that takes no room in the account's log policy", () => {
    const [id] = api.all('ApiGatewayV2::Stage')[0].AccessLogSettings.DestinationArn['Fn::GetAtt'];
    expect(api.template.Resources[id].Properties.LogGroupName['Fn::Join'][1]).toEqual([
      expect.stringMatching(/^\/aws\/vendedlogs\//),
      { Ref: api.all('ApiGatewayV2::Api')[0].id },
    ]);
  });

  test("alarms watch Lambda's throttles of every function, and what both gateways refuse", () => {
    const alarms = everywhere('CloudWatch::Alarm');
    const throttled = alarms
      .flatMap(({ Metrics = [] }) => Metrics.map(({ MetricStat }) => MetricStat?.Metric))
      .filter((metric) => metric?.MetricName === 'Throttles')
      .map(({ Dimensions }) => Dimensions[0].Value.Ref);
    expect(throttled.sort()).toEqual(
      everywhere('Lambda::Function')
        .map(({ id }) => id)
        .sort(),
    );

    const { Format, DestinationArn } = api.all('ApiGatewayV2::Stage')[0].AccessLogSettings;
    const [{ FilterPattern, LogGroupName, MetricTransformations }] = api
      .all('Logs::MetricFilter')
      .filter(({ id }) => id.includes('RateLimited'));
    expect([FilterPattern, LogGroupName.Ref]).toEqual(['{ $.status = "429" }', DestinationArn['Fn::GetAtt'][0]]);
    expect(MetricTransformations[0].Dimensions).toEqual([{ Key: 'service', Value: '$.service' }]);
    expect(alarms.find(({ MetricName }) => MetricName === MetricTransformations[0].MetricName).Dimensions).toEqual([
      { Name: 'service', Value: JSON.parse(Format).service },
    ]);
    expect(push.all('CloudWatch::Alarm').map(({ MetricName }) => MetricName)).toContain('ClientError');
  });

  test("every feature flag is set, so the CDK's command has no notice to print", () => {
    const { artifacts } = JSON.parse(readFileSync(join(api.folder, 'manifest.json'), 'utf8'));
    const { flags } = Object.values(artifacts).find(({ type }) => type === 'cdk:feature-flag-report').properties;
    const unset = Object.entries(flags).filter(
      ([, flag]) =>
        flag.userValue === undefined && (flag.unconfiguredBehavesLike?.v2 ?? false) !== flag.recommendedValue,
    );
    expect(unset).toEqual([]);
  });

  test('every log expires', () => {
    const groups = everywhere('Logs::LogGroup');
    expect(groups.map(({ RetentionInDays }) => RetentionInDays)).toEqual(groups.map(() => 30));
    for (const { LoggingConfig } of everywhere('Lambda::Function')) {
      expect(groups.map(({ id }) => id)).toContain(LoggingConfig.LogGroup.Ref);
    }
  });

  test("a function outlasts the store's time limit, and ends before the gateway's", () => {
    for (const { id, Timeout } of everywhere('Lambda::Function')) {
      expect(Timeout * 1000).toBeGreaterThanOrEqual(2 * REQUEST_TIME_LIMIT_MS);
      if (!id.includes('Fanout')) expect(Timeout).toBeLessThan(29);
    }
  });

  test("no role has a managed policy, and the only wildcards are a socket's id, a stage's name and the delivery of logs", () => {
    expect(everywhere('IAM::Role').filter(({ ManagedPolicyArns }) => ManagedPolicyArns)).toEqual([]);
    const wildcards = JSON.stringify(everywhere('IAM::Policy')).match(/[^"]*\*[^"]*/g);
    expect([...new Set(wildcards)].sort()).toEqual([
      '*',
      '/stages/*',
      '/stages/*/accesslogsettings',
      '/v1/POST/@connections/*',
    ]);
    const statements = everywhere('IAM::Policy').flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
    const anywhere = statements.filter(({ Resource }) => Resource === '*').flatMap(({ Action }) => Action);
    expect(anywhere.filter((action) => !/^logs:.*(Deliver|Polic|DescribeLogGroups)/.test(action))).toEqual([]);
  });

  test("an alarm counts the gateway's 5xx, because Lambda takes an answered 500 for a success", () => {
    expect(api.all('CloudWatch::Alarm')).toContainEqual(
      expect.objectContaining({ Namespace: 'AWS/ApiGateway', MetricName: '5xx' }),
    );
  });

  test("switching push off leaves the API's template as it is, with every export that a deployed push stack imports", () => {
    const [alone, ...others] = synth({ push: 'false' }).map(({ template }) => template);
    const { Smoke } = api.template.Outputs;
    expect([{ ...alone, Outputs: { ...alone.Outputs, Smoke } }, ...others]).toEqual([api.template]);
    expect(JSON.stringify(Smoke.Value)).toMatch(/npm run smoke -- .*ApiEndpoint.* --push/);
    expect(JSON.stringify(alone.Outputs.Smoke.Value)).not.toContain('--push');
  });
});

test('every setting reaches the templates', () => {
  const stacks = synth(EVERY_SETTING);
  const [api, events, push] = stacks;
  expect([api.name, events.name, push.name]).toEqual(['Staging', 'StagingEvents', 'StagingPush']);
  expect(functionIn(api, 'games').Environment.Variables).toMatchObject({
    KEEP_SECONDS: '604800',
    OPERATOR: EVERY_SETTING.operator,
  });
  for (const bundle of ['stateless', 'games']) {
    expect(functionIn(api, bundle).Environment.Variables.CREATE_KEY_HASH).toBe(EVERY_SETTING.createKeyHash);
    expect(functionIn(api, bundle).Environment.Variables.BASE_PATH).toBe('/ttt');
  }
  expect(api.all('ApiGatewayV2::Stage')).toMatchObject([
    { DefaultRouteSettings: throttle(50, 100), RouteSettings: { 'POST /v1/games': throttle(0.5, 1) } },
  ]);
  expect(push.all('ApiGatewayV2::Stage')[0].RouteSettings.$connect).toEqual(throttle(50, 100));
  expect(api.all('ApiGatewayV2::Api')[0].CorsConfiguration.AllowOrigins).toEqual([
    'https://example.com',
    'http://localhost:5173',
  ]);

  const [domain] = api.all('ApiGatewayV2::DomainName');
  expect(domain).toMatchObject({
    DomainName: 'play.example.com',
    DomainNameConfigurations: [{ CertificateArn: EVERY_SETTING.certificateArn }],
  });
  expect(api.all('ApiGatewayV2::ApiMapping')).toMatchObject([
    { DomainName: { Ref: domain.id }, Stage: '$default', ApiMappingKey: 'ttt' },
  ]);
  expect(api.template.Outputs.Url.Value).toEqual({ 'Fn::Join': ['', ['https://', { Ref: domain.id }, '/ttt']] });
  expect(api.all('ApiGatewayV2::Api')[0].DisableExecuteApiEndpoint).toBe(true);

  const told = stacks.flatMap((stack) => stack.all('CloudWatch::Alarm')).map(({ AlarmActions }) => AlarmActions);
  expect(api.all('SNS::Subscription')).toMatchObject([
    { TopicArn: EVERY_SETTING.alarmTopicArn, Endpoint: EVERY_SETTING.alarmEmail },
  ]);
  expect(api.all('CloudWatch::Alarm').find(({ id }) => id.includes('OverBudget')).Threshold).toBe(12.5);
  expect(told).toEqual(Array(17).fill([EVERY_SETTING.alarmTopicArn]));
  expect(api.all('DynamoDB::GlobalTable')).toMatchObject([
    {
      DeletionPolicy: 'Delete',
      WriteOnDemandThroughputSettings: { MaxWriteRequestUnits: 200 },
      Replicas: [{ DeletionProtectionEnabled: false, ReadOnDemandThroughputSettings: { MaxReadRequestUnits: 400 } }],
    },
  ]);

  expect(functionIn(push, 'socket').Environment.Variables.MAX_WATCHERS).toBe('1000');
  expect(push.all('Lambda::EventSourceMapping')).toMatchObject([{ ParallelizationFactor: 4, BatchSize: 5 }]);
  for (const stack of stacks) {
    for (const each of stack.all('Lambda::Function')) {
      expect(each).toMatchObject({ MemorySize: 2048, TracingConfig: { Mode: 'Active' } });
    }
    for (const { RetentionInDays } of stack.all('Logs::LogGroup')) expect(RetentionInDays).toBe(14);
    for (const { Replicas } of stack.all('DynamoDB::GlobalTable')) {
      expect(Replicas[0].SSESpecification).toEqual({ KMSMasterKeyId: EVERY_SETTING.kmsKeyArn });
    }
    expectKeyWhereTable(stack);
  }
});

/** The roles that reach a table, and no others, may use its key. */
function expectKeyWhereTable(stack) {
  for (const policy of stack.all('IAM::Policy').map((each) => JSON.stringify(each))) {
    expect(policy.includes('kms:Decrypt') && policy.includes(EVERY_SETTING.kmsKeyArn)).toBe(
      policy.includes('"dynamodb:'),
    );
  }
}

test('an existing table takes the place of a new one, in every function and grant', () => {
  const stacks = synth({ ...EXISTING_TABLE, events: true, kmsKeyArn: EVERY_SETTING.kmsKeyArn });
  expect(stacks[0].all('DynamoDB::GlobalTable')).toEqual([]);
  for (const stack of stacks) {
    for (const { EventSourceArn, StartingPosition } of stack.all('Lambda::EventSourceMapping')) {
      if (StartingPosition) expect(EventSourceArn).toBe(EXISTING_TABLE.tableStreamArn);
    }
    expectKeyWhereTable(stack);
  }
  for (const bundle of ['games', 'pictures', 'socket', 'timer']) {
    const { Environment, statements } = stacks.map((stack) => functionIn(stack, bundle)).find(Boolean);
    expect(Environment.Variables.TABLE_NAME).toBe('restored');
    expect(JSON.stringify(statements)).toContain(':table/restored"');
  }
});

test('a finding of cdk-nag stops the synthesis', () => {
  const app = newApp({ push: false });
  new Bucket(addStacks(app), 'Unguarded');
  expect(() => app.synth()).toThrow(/AwsSolutions-S1/);
});

test("the constructs can stand twice in one stack of someone's own app, each with its own options", () => {
  // What `cdk init` sets, and cdk-nag, which must pass there too.
  const flags = JSON.parse(readFileSync('node_modules/aws-cdk-lib/recommended-feature-flags.json', 'utf8'));
  const app = newApp({ ...flags, ...templateRules(false) });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const scope = new Stack(app, 'Theirs');
  const createAuthorizer = new HttpJwtAuthorizer('Members', 'https://issuer.example.com', { jwtAudience: ['game'] });
  const members = new TicTacToeApi(scope, 'Members', {
    createAuthorizer,
    keepGames: Duration.days(90),
    rateLimit: 9000,
    burstQuota: 5000,
    tracing: true,
    corsOrigins: [],
  });
  const guests = new TicTacToeApi(scope, 'Guests', { rateLimit: 9000, removalPolicy: RemovalPolicy.DESTROY });
  new TicTacToePush(scope, 'MembersPush', { api: members });
  new TicTacToePush(scope, 'GuestsPush', { api: guests });
  const [stack] = stacksOf(app);

  const guarded = stack.all('ApiGatewayV2::Route').filter(({ AuthorizationType }) => AuthorizationType !== 'NONE');
  expect(guarded).toMatchObject(
    ['POST /v1/hint', 'POST /v1/games'].map((RouteKey) => ({ id: expect.stringMatching(/^Members/), RouteKey })),
  );
  expect(functionIn(stack, 'games', 'Members').Environment.Variables.KEEP_SECONDS).toBe('7776000');
  expect(functionIn(stack, 'games', 'Guests').Environment.Variables.KEEP_SECONDS).toBe('0');
  expect(stack.all('ApiGatewayV2::Api')[0].CorsConfiguration).toBeUndefined();
  expect(stack.all('ApiGatewayV2::Stage')[0].DefaultRouteSettings).toEqual(throttle(9000, 5000));
  expect(stack.all('ApiGatewayV2::Stage')[1]).toMatchObject({
    DefaultRouteSettings: throttle(9000, 1250),
    RouteSettings: { 'POST /v1/judge': throttle(900, 1250) },
  });

  const services = stack.all('Lambda::Function').map(({ Environment }) => Environment.Variables.SERVICE_NAME);
  expect(new Set(services).size).toBe(4);
  // A fixed name would clash on deployment, though not in the template.
  expect(JSON.stringify(stack.template)).not.toMatch(
    /"(TableName|RoleName|LogGroupName|AlarmName|DashboardName|FunctionName)":"/,
  );
});
