// `PutEvents` to a bus that doesn't exist succeeds, and the events are gone. So a given bus is checked by the deployment.
import { Arn, ArnFormat, CfnRule, Fn, Stack, Token } from 'aws-cdk-lib';
import { type IEventBus, Rule } from 'aws-cdk-lib/aws-events';
import { Construct } from 'constructs';
import { EVENT_SOURCE } from '../../core/contract/answers.ts';
import { OptionError } from './options.ts';

/** Returns what the relay must wait for. */
export function requireBus(parent: Construct, bus: IEventBus): Construct {
  const scope = new Construct(parent, 'BusCheck');
  const stack = Stack.of(scope);
  // A rule names its bus without an account or a region, so it could find another bus of the same name.
  const place = Arn.split(bus.eventBusArn, ArnFormat.SLASH_RESOURCE_NAME);
  for (const part of ['account', 'region'] as const) {
    const theirs = Token.isUnresolved(place[part]) ? bus.env[part] : place[part];
    const ours = stack[part];
    if (!theirs || Token.isUnresolved(theirs) || theirs === ours) continue;
    const message = `The event bus is in the ${part} ${theirs}, and must be in the stack's own ${part}.`;
    if (!Token.isUnresolved(ours)) throw new OptionError(message);
    new CfnRule(scope, part, {
      assertions: [{ assert: Fn.conditionEquals(ours, theirs), assertDescription: message }],
    });
  }
  new Rule(scope, 'Exists', {
    description: 'Does nothing, but cannot be created on a bus that does not exist.',
    eventBus: bus,
    enabled: false,
    eventPattern: { source: [EVENT_SOURCE] },
  });
  return scope;
}
