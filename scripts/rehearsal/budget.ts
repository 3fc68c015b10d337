// The budget pauses a deployment, and lets it go on. The emulator sends no events of alarms or stacks, so they are put here.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiGatewayV2Client, GetStagesCommand, type Stage } from '@aws-sdk/client-apigatewayv2';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { CloudWatchClient, DescribeAlarmsCommand, PutMetricDataCommand } from '@aws-sdk/client-cloudwatch';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { DescribeExecutionCommand, ListExecutionsCommand, SFNClient } from '@aws-sdk/client-sfn';
import { createClient } from '../../client/index.ts';
import { METRICS } from '../../lambdas/http/report.ts';
import { onDynamo } from '../../lambdas/store/dynamodb.ts';
import { readOutages } from '../../lambdas/store/outages.ts';
import { outputOf, resourceOf, synthesise } from './deployment.ts';
import { type Emulator, ROOT, until } from './emulator.ts';
import { serveGatewayCalls } from './gateway-calls.ts';
import { step } from './step.ts';

const API = 'Budgeted';
const STACKS = [API, `${API}Push`];

type Settings = Pick<Stage, 'DefaultRouteSettings' | 'RouteSettings' | 'AccessLogSettings'>;

async function announce(Source: string, DetailType: string, resource = '', detail: object = {}): Promise<void> {
  const Entries = [{ Source, DetailType, Resources: [resource], Detail: JSON.stringify(detail) }];
  await new EventBridgeClient().send(new PutEventsCommand({ Entries }));
}

async function deploy(...settings: string[]): Promise<void> {
  await (await synthesise(ROOT, API, ...settings))('deploy', ...STACKS, '--require-approval=never');
}

async function announceDeployment(StackName: string): Promise<void> {
  const id = (await new CloudFormationClient().send(new DescribeStacksCommand({ StackName }))).Stacks?.[0]?.StackId;
  const detail = { 'stack-id': id, 'status-details': { status: 'UPDATE_COMPLETE' } };
  await announce('rehearsal.cloudformation', 'CloudFormation Stack Status Change', id, detail);
}

async function settingsOf(ApiId: string): Promise<Settings> {
  const { Items = [] } = await new ApiGatewayV2Client().send(new GetStagesCommand({ ApiId }));
  const { DefaultRouteSettings, RouteSettings, AccessLogSettings } = Items[0] ?? {};
  return { DefaultRouteSettings, RouteSettings, AccessLogSettings };
}

function assertPaused({ DefaultRouteSettings, RouteSettings = {}, AccessLogSettings }: Settings): void {
  const limits = JSON.stringify([DefaultRouteSettings, RouteSettings]).match(/(?<=Limit":)[\d.]+/g);
  assert.deepEqual([new Set(limits), AccessLogSettings], [new Set(['0']), undefined]);
}

export async function budget(emulator: Emulator): Promise<void> {
  const calls = await serveGatewayCalls();
  await step('deploy with the default budget', deploy);
  const client = createClient(emulator.reach(await outputOf(API, 'Url')));
  const apis = [await resourceOf(API, /^ApiHttp[\dA-F]+$/), await resourceOf(`${API}Push`, /^PushWebSocket[\dA-F]+$/)];
  const machines = await Promise.all(STACKS.map((stack) => resourceOf(stack, /PauseMachine[\dA-F]+$/)));
  const table = onDynamo({ client: new DynamoDBClient(), tableName: await resourceOf(API, /^ApiTable/) });
  const AlarmNames = [await resourceOf(API, /^ApiOverBudget/)];
  const [alarm] = (await new CloudWatchClient().send(new DescribeAlarmsCommand({ AlarmNames }))).MetricAlarms ?? [];
  const stages = (): Promise<Settings[]> => Promise.all(apis.map(settingsOf));
  const openOutages = async (): Promise<number> => (await readOutages(table(), 0)).filter(({ to }) => !to).length;

  const announceAlarm = (): Promise<void> =>
    announce('rehearsal.cloudwatch', 'CloudWatch Alarm State Change', alarm?.AlarmArn);
  /** A negative amount stands for spending that has become older than a day. */
  async function spend(Value: number): Promise<void> {
    const MetricData = [{ MetricName: METRICS.cost, Dimensions: alarm?.Dimensions, Value }];
    await new CloudWatchClient().send(new PutMetricDataCommand({ Namespace: METRICS.namespace, MetricData }));
    await announceAlarm();
  }

  let finished = 0;
  /** Waits until so many more executions have succeeded, and then looks at the stages. */
  async function after(executions: number, expected: Settings[] | 'paused'): Promise<void> {
    finished += executions;
    await until('The state machines did not succeed.', async () => {
      const list = (stateMachineArn: string) => new SFNClient().send(new ListExecutionsCommand({ stateMachineArn }));
      const all = (await Promise.all(machines.map(list))).flatMap(({ executions = [] }) => executions);
      const failed = all.find(({ status }) => status === 'FAILED');
      if (failed) {
        const { error, cause } = await new SFNClient().send(new DescribeExecutionCommand(failed));
        throw new Error(`An execution failed with ${error}: ${cause}`);
      }
      return all.filter(({ status }) => status === 'SUCCEEDED').length === finished;
    });
    if (expected === 'paused') (await stages()).forEach(assertPaused);
    else assert.deepEqual(await stages(), expected);
    assert.equal((await openOutages()) > 0, expected === 'paused');
  }

  const usual = await stages();
  assert.ok(usual[0]?.AccessLogSettings?.Format && usual[0].DefaultRouteSettings?.ThrottlingRateLimit);
  await step('spending under the budget changes nothing', () => spend(4).then(() => after(2, usual)));

  const seated = await client.create({ turnSeconds: 6 });
  await step('past the budget, every limit is 0 and the access log stops, however often it is started', async () => {
    await Promise.all([spend(2), spend(0), spend(0)]);
    await announceAlarm();
    await after(8, 'paused');
  });

  await step('under it again, all is as the templates say, and the turn has its time back', async () => {
    await sleep(Date.parse(seated.game.deadline ?? '') - Date.now() + 500);
    await spend(-2);
    await after(2, usual);
    assert.ok(String((await seated.read()).deadline) > new Date().toISOString());
    await seated.play(0, 0);
  });

  await step('a pause that lands after the resumption that followed it is undone', async () => {
    const held = calls.holdNext(apis[0] ?? '');
    await spend(2);
    const release = await held;
    await spend(-2);
    await after(3, usual);
    release();
    await after(1, usual);
  });

  let changed: Settings[] = [];
  await step('a deployment that changes the limits during a pause leaves it paused', async () => {
    await spend(2);
    await after(2, 'paused');
    await deploy('rateLimit=30');
    changed = await stages();
    assert.equal(changed[0]?.DefaultRouteSettings?.ThrottlingRateLimit, 30);
    await Promise.all(STACKS.map(announceDeployment));
    await after(2, 'paused');
  });

  await step('raising the budget resumes, with the new limits', async () => {
    await deploy('rateLimit=30', 'dailyBudget=7');
    await spend(0);
    await after(2, changed);
  });

  await step('removing the budget during a pause resumes', async () => {
    await spend(2);
    await after(2, 'paused');
    await deploy('rateLimit=30', 'dailyBudget=none');
    await announce('rehearsal.cloudwatch', 'CloudWatch Alarm Configuration Change', alarm?.AlarmArn);
    await after(2, changed);
  });
}
