// What AWS's other services charge around a function's call.
import type { APIGatewayProxyEventV2, APIGatewayProxyWebsocketEventV2 } from 'aws-lambda';
import type { Answer } from '../http/answer.ts';
import { PRICES, priceOfSending, SOCKET } from './prices.ts';

type Body = Partial<Pick<APIGatewayProxyEventV2, 'body' | 'isBase64Encoded'>>;

const bytesOf = ({ body = '', isBase64Encoded }: Body): number =>
  Buffer.byteLength(body, isBase64Encoded ? 'base64' : 'utf8');

/** The request itself and its line are counted from the access log, which also has those that reach no function. */
export const priceOfHttp = (event: Body, answer: Answer): number =>
  Math.floor(bytesOf(event) / (512 * 1024)) * PRICES.httpRequest + priceOfSending(bytesOf(answer));

export function priceOfSocketEvent(
  event: Body & { requestContext: Pick<APIGatewayProxyWebsocketEventV2['requestContext'], 'eventType'> },
): number {
  const messages = Math.floor(bytesOf(event) / (32 * 1024)) + 1;
  return messages * PRICES.socketMessage + (event.requestContext.eventType === 'CONNECT' ? SOCKET : 0);
}

export const priceOfPost = (_socket: string, text: string): number =>
  PRICES.socketMessage + priceOfSending(Buffer.byteLength(text));

/** Each is taken to go to a webhook too. */
export const priceOfEvents = (events: readonly object[]): number =>
  events.reduce(
    (sum, event) => sum + PRICES.event + PRICES.webhookPost + priceOfSending(JSON.stringify(event).length),
    0,
  );

export const priceOfQueueing = (): number => PRICES.queueRequest;

/** Lambda receives a batch of messages, and deletes it. */
export const priceOfReceiving = (): number => 2 * PRICES.queueRequest;

/** With the message that it will send. */
export const priceOfSchedule = (): number => PRICES.schedule + PRICES.queueRequest;
