// The rehearsal's CDK app: the stacks of the release in the working folder, with their templates fitted to MiniStack.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { App } from 'aws-cdk-lib';

interface Resource {
  readonly Type: string;
  readonly Properties?: {
    readonly Metrics?: readonly { readonly MetricStat?: { Metric: object; Period: number; Stat: string } }[];
    readonly ProtocolType?: string;
    readonly Environment?: { readonly Variables: Record<string, unknown> };
    readonly PolicyDocument?: { readonly Statement: { Action: string | string[] }[] };
  };
}

const { addStacks }: typeof import('../../infra/stacks.ts') = await import(resolve('infra/stacks.ts'));

const app = new App();
addStacks(app);
for (const { template, templateFullPath } of app.synth().stacks) {
  const resources = Object.entries<Resource>(template.Resources)
    .map(([id, resource]) => [id, id.includes('OverBudget') ? onOneMetric(resource) : resource] as const)
    .filter(([, resource]) => !needsMetricMath(resource));
  const socketApi = resources.find(([, { Properties }]) => Properties?.ProtocolType === 'WEBSOCKET')?.[0];
  for (const [, resource] of resources) {
    allowBatches(resource);
    if (socketApi) useLoopback(resource, socketApi);
  }
  const text = JSON.stringify({ ...template, Resources: Object.fromEntries(resources) });
  const fitted = text
    // Its state machines can't call API Gateway, so those calls become activities, which gateway-calls.ts carries out.
    .replaceAll(':states:::aws-sdk:apigatewayv2:', ':states:us-east-1:000000000000:activity:')
    // It sends no events of alarms or stacks, and only AWS may use those sources, so budget.ts sends them under others.
    .replace(/"aws\.(cloudwatch|cloudformation)"/g, '"rehearsal.$1"')
    // It hands a stage's limits to the SDK as the template spells them, and the SDK reads only lower camel case.
    .replace(/"Throttling(Rate|Burst)Limit":/g, '"throttling$1Limit":');
  writeFileSync(templateFullPath, fitted);
}

/** The budget's alarm, without the `FILL` round its metric. */
function onOneMetric({ Properties: { Metrics = [], ...others } = {}, ...resource }: Resource): Resource {
  const { Metric, Period, Stat } = Metrics.find(({ MetricStat }) => MetricStat)?.MetricStat ?? {};
  const Properties = { ...others, ...Metric, Period, Statistic: Stat };
  return { ...resource, Properties };
}

function needsMetricMath({ Type, Properties }: Resource): boolean {
  return Type === 'AWS::CloudWatch::Dashboard' || (Type === 'AWS::CloudWatch::Alarm' && !!Properties?.Metrics);
}

/** On AWS, `sqs:SendMessage` covers batches too. The emulator asks for an action that AWS doesn't have. */
function allowBatches({ Properties }: Resource): void {
  for (const statement of Properties?.PolicyDocument?.Statement ?? []) {
    const actions = [statement.Action].flat();
    if (actions.includes('sqs:SendMessage')) statement.Action = [...actions, 'sqs:SendMessageBatch'];
  }
}

/** The stack spells the WebSocket's addresses under amazonaws.com. Only a variable that it sets is changed. */
function useLoopback({ Properties }: Resource, socketApi: string): void {
  const variables = Properties?.Environment?.Variables ?? {};
  const { host } = new URL(String(process.env.AWS_ENDPOINT_URL));
  for (const [name, scheme] of Object.entries({ SOCKET_URL: 'wss', CONNECTIONS_URL: 'https' })) {
    if (!(name in variables)) continue;
    variables[name] = { 'Fn::Join': ['', [`${scheme}://${host}/_aws/execute-api/`, { Ref: socketApi }, '/v1']] };
  }
}
