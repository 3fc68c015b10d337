// What the templates say of the budget. `npm run rehearse` runs its state machines.
import { readFileSync } from 'node:fs';
import { Stack } from 'aws-cdk-lib';
import { beforeAll, expect, test } from 'vitest';
import { WORST_REQUESTS, worstMonth } from '../../bench/ceiling.ts';
import { routes } from '../../core/contract/routes.ts';
import { TicTacToeApi } from '../../infra/constructs/index.ts';
import { newApp, stacksOf, synth } from './synth.ts';

let usual;
let other;
beforeAll(() => {
  usual = synth();
  other = synth({ events: true, dailyBudget: 'None', alarmEmail: 'me@example.com' });
});

const everywhere = (stacks, type) => stacks.flatMap((stack) => stack.all(type));

test('the worst month is under $400, as the manual says, and every route has a price in it', () => {
  const { month, alarmMetrics } = worstMonth(usual);
  expect(month).toBeLessThan(400);
  const manual = readFileSync('docs/how-it-works/costs.md', 'utf8');
  for (const figure of [`**$${month.toFixed(0)}**`, `${alarmMetrics} alarm metrics`]) expect(manual).toContain(figure);
  expect(Object.keys(WORST_REQUESTS).sort()).toEqual(Object.keys(routes).sort());
});

test("one alarm sums a day of what the access log and all three stacks' functions report", () => {
  const [{ Metrics, ...alarm }] = usual[0].all('CloudWatch::Alarm').filter(({ id }) => id.includes('OverBudget'));
  const { Metric, Period, Stat } = Metrics[1].MetricStat;
  expect([alarm.Threshold, alarm.EvaluationPeriods, Metrics[0].Expression, Period, Stat]).toEqual([
    5,
    1,
    'FILL(cost, 0)',
    86_400,
    'Sum',
  ]);

  const { service } = JSON.parse(usual[0].all('ApiGatewayV2::Stage')[0].AccessLogSettings.Format);
  expect(Metric.Dimensions).toEqual([{ Name: 'deployment', Value: service }]);
  const names = everywhere(other, 'Lambda::Function').map(({ Environment }) => Environment.Variables.DEPLOYMENT_NAME);
  expect(names).toEqual(Array(9).fill(service));
  const filters = usual[0]
    .all('Logs::MetricFilter')
    .filter(({ MetricTransformations: [{ MetricName }] }) => MetricName === Metric.MetricName);
  expect(
    filters.map(({ FilterPattern, MetricTransformations: [{ MetricValue }] }) => [FilterPattern, 1e6 * MetricValue]),
  ).toEqual([
    ['{ $.status != "429" }', expect.closeTo(1.16)],
    ['{ $.status = "429" }', expect.closeTo(0.16)],
  ]);
});

test('with no budget there is no alarm, and the state machines stay to end a pause', () => {
  expect(everywhere(other, 'CloudWatch::Alarm').filter(({ id }) => id.includes('OverBudget'))).toEqual([]);
  expect(everywhere(other, 'StepFunctions::StateMachine')).toHaveLength(2);
});

test('neither the budget nor the address adds an export, which could not be dropped again', () => {
  expect(Object.keys(other[0].template.Outputs).sort()).toEqual(Object.keys(usual[0].template.Outputs).sort());
});

test("an address gets every stack's alarms from one topic, to which CloudWatch may publish", () => {
  const [topic] = other[0].all('SNS::Topic');
  expect(other[0].all('SNS::Subscription')).toMatchObject([
    { Protocol: 'email', Endpoint: 'me@example.com', TopicArn: { Ref: topic.id } },
  ]);
  expect(JSON.stringify(other[0].all('SNS::TopicPolicy'))).toContain('cloudwatch.amazonaws.com');
  const actions = (stack) => stack.all('CloudWatch::Alarm').map(({ AlarmActions }) => JSON.stringify(AlarmActions));
  for (const action of actions(other[0])) expect(action).toContain(topic.id);
  for (const action of other.slice(1).flatMap(actions)) expect(action).toMatch(/:tictactoe-.*ApiHttp.*-alarms/);
});

test('every function fits an account that allows only 512 MB', () => {
  expect(new Set(everywhere(other, 'Lambda::Function').map(({ MemorySize }) => MemorySize))).toEqual(new Set([512]));
});

test("a limit that the construct's owner adds to the stage is paused and put back with the others", () => {
  const app = newApp();
  const api = new TicTacToeApi(new Stack(app, 'Theirs'), 'Api');
  const stage = api.node.findChild('Stage').node.defaultChild;
  stage.routeSettings = { ...stage.routeSettings, 'GET /own': { ThrottlingRateLimit: 7, ThrottlingBurstLimit: 8 } };
  const [{ DefinitionString }] = stacksOf(app)[0].all('StepFunctions::StateMachine');
  const { States } = JSON.parse(
    DefinitionString['Fn::Join'][1].map((part) => (typeof part === 'string' ? part : 'TOKEN')).join(''),
  );
  const rates = ['Throttle', 'Restore the limits'].map(
    (name) => States[name].Arguments.RouteSettings['GET /own'].ThrottlingRateLimit,
  );
  expect(rates).toEqual([0, 7]);
});
