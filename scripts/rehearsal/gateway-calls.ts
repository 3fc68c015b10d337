// Stands in for Step Functions' calls to API Gateway, which the emulator lacks. Each goes through the real SDK.
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiGatewayV2Client, UpdateStageCommand } from '@aws-sdk/client-apigatewayv2';
import { CreateActivityCommand, GetActivityTaskCommand, SendTaskSuccessCommand, SFNClient } from '@aws-sdk/client-sfn';
import * as v from 'valibot';

const Call = v.pipe(v.string(), v.parseJson(), v.looseObject({ ApiId: v.string(), StageName: v.string() }));

export interface GatewayCalls {
  /** Resolves once the next change of this API's limits has arrived, to the function that lets it go on. */
  holdNext(apiId: string): Promise<() => void>;
}

/** It goes on until the process ends. */
export async function serveGatewayCalls(): Promise<GatewayCalls> {
  const steps = new SFNClient();
  const gateway = new ApiGatewayV2Client();
  const holds = new Map<string, (release: () => void) => void>();

  async function carryOut(name: string, input: unknown, taskToken: string): Promise<void> {
    const call = v.parse(Call, input);
    const hold = holds.get(call.ApiId);
    holds.delete(call.ApiId);
    if (hold) await new Promise<void>(hold);
    // The emulator has no call that deletes a log's settings, but takes empty ones for that.
    await gateway.send(new UpdateStageCommand(name === 'updateStage' ? call : { ...call, AccessLogSettings: {} }));
    await steps.send(new SendTaskSuccessCommand({ taskToken, output: '{}' }));
  }

  async function serve(name: string, activityArn?: string): Promise<never> {
    for (;;) {
      const { input, taskToken } = await steps.send(new GetActivityTaskCommand({ activityArn }));
      if (taskToken) carryOut(name, input, taskToken);
      else await sleep(50);
    }
  }

  for (const name of ['updateStage', 'deleteAccessLogSettings']) {
    serve(name, (await steps.send(new CreateActivityCommand({ name }))).activityArn);
  }
  return { holdNext: (apiId) => new Promise((resolve) => holds.set(apiId, resolve)) };
}
