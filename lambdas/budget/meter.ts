// Adds up what each call of a function costs, and logs that as a metric. Lambda gives a process one call at a time.
import type {
  AttributeValue,
  DynamoDBClient,
  KeysAndAttributes,
  ServiceInputTypes,
  ServiceOutputTypes,
  WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { lineOf, type Report, type Reporter } from '../http/report.ts';
import { PRICES } from './prices.ts';

export interface Metering {
  readonly service: string;
  /** Names the budget that all three stacks share. */
  readonly deployment: string;
  readonly memoryMb: number;
  readonly write: (line: string) => unknown;
}

export interface Meter {
  /** A call's last line is held back until its cost is known. */
  readonly report: Reporter;
  /** The same function, each use of which adds its price. */
  priced<Call extends unknown[], Result>(
    price: (...call: NoInfer<Call>) => number,
    use: (...call: Call) => Result,
  ): (...call: Call) => Result;
  countUnitsOf(client: DynamoDBClient): void;
  /** `price` is what its caller charges for the event and the answer. */
  handler<Event, Answer>(
    handle: (event: Event) => Promise<Answer>,
    price?: (event: Event, answer: Answer) => number,
  ): (event: Event) => Promise<Answer>;
}

const LINE_BYTES = 550;

/** What Lambda's runtime adds around a handler. */
const RUNTIME_MS = 2;

export function newMeter({ service, deployment, memoryMb, write }: Metering): Meter {
  let dollars = 0;
  let held: Report | undefined;
  let isCold = true;

  function report(next: Report): void {
    const line = held && lineOf(service, held);
    dollars += (line?.length ?? 0) * PRICES.byteLogged;
    if (line) write(line);
    held = next;
  }

  function endCall(startedAt: number): void {
    // A process's start is billed too.
    const ms = performance.now() - (isCold ? 0 : startedAt) + RUNTIME_MS;
    dollars += PRICES.call + (ms / 1000) * (memoryMb / 1024) * PRICES.gigabyteSecond + LINE_BYTES * PRICES.byteLogged;
    write(lineOf(service, held ?? { route: 'BATCH', requestId: '', status: 200 }, { deployment, dollars }));
    dollars = 0;
    held = undefined;
    isCold = false;
  }

  return {
    report,

    priced:
      (price, use) =>
      (...call) => {
        dollars += price(...call);
        return use(...call);
      },

    countUnitsOf(client) {
      client.middlewareStack.add(
        (next, { commandName = '' }) =>
          async (call) => {
            const price = /^(Put|Update|Delete)/.test(commandName) ? PRICES.writeUnit : PRICES.readUnit;
            try {
              const done = await next({ ...call, input: { ...call.input, ReturnConsumedCapacity: 'TOTAL' } });
              dollars += price * Math.max(unitsIn(done.output), keysIn(call.input));
              return done;
            } catch (error) {
              // A write whose condition fails is billed too, but its answer doesn't say for how much.
              dollars += price * ('Item' in call.input ? Math.ceil(bytesIn(call.input.Item) / 1024) : 1);
              throw error;
            }
          },
        { step: 'initialize' },
      );
    },

    handler: (handle, price) => async (event) => {
      const startedAt = performance.now();
      try {
        const answer = await handle(event);
        dollars += price?.(event, answer) ?? 0;
        return answer;
      } finally {
        endCall(startedAt);
      }
    },
  };
}

function unitsIn(output: ServiceOutputTypes): number {
  const used = 'ConsumedCapacity' in output ? [output.ConsumedCapacity].flat() : [];
  return used.reduce((sum, each) => sum + ((each && 'CapacityUnits' in each && each.CapacityUnits) || 0), 0);
}

/** A key that is not found costs a unit too. */
function keysIn(input: ServiceInputTypes): number {
  const [wanted] =
    'RequestItems' in input ? Object.values<KeysAndAttributes | WriteRequest[]>(input.RequestItems ?? {}) : [];
  return (wanted && 'Keys' in wanted && wanted.Keys?.length) || 1;
}

const bytesIn = (item: Record<string, AttributeValue> = {}): number =>
  Object.entries(item).reduce(
    (sum, [name, { S, N, B }]) => sum + name.length + Buffer.byteLength(S ?? N ?? B ?? ''),
    0,
  );
