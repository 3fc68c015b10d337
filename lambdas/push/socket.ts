import type { APIGatewayProxyWebsocketEventV2 } from 'aws-lambda';
import { parseFields } from '../../core/contract/parse.ts';
import { WatchMessage } from '../../core/contract/requests.ts';
import { asRejection } from '../http/rejection.ts';
import { readJson } from '../http/request.ts';
import { openContext, type Wiring } from '../kernel/context.ts';
import { readGame } from '../kernel/loop.ts';
import { isGameId } from '../kernel/secrets.ts';
import { viewOf } from '../kernel/view.ts';
import { type Audience, admit, dismiss, dismissEverywhere, tell } from './audience.ts';

export interface SocketWiring extends Audience, Wiring {}

/** The part of API Gateway's WebSocket event that is used. */
export type SocketEvent = Pick<APIGatewayProxyWebsocketEventV2, 'body' | 'isBase64Encoded'> & {
  readonly requestContext: Pick<
    APIGatewayProxyWebsocketEventV2['requestContext'],
    'eventType' | 'connectionId' | 'requestId'
  >;
};

export type SocketFunction = (event: SocketEvent) => Promise<{ statusCode: 200 }>;

/** Handles `$connect`, `$default` and `$disconnect`. It never throws: a watcher is told what went wrong. */
export function socketFunction(wiring: SocketWiring): SocketFunction {
  return async (event) => {
    const { eventType: route, connectionId: socket, requestId } = event.requestContext;
    let gameId: string | undefined;
    try {
      if (route === 'DISCONNECT') await dismissEverywhere(wiring, socket);
      if (route === 'MESSAGE') {
        const json = readJson(event);
        gameId = json instanceof Object && 'game' in json && typeof json.game === 'string' ? json.game : undefined;
        await watchOrUnwatch(wiring, socket, parseFields(WatchMessage, json));
      }
      wiring.report({ route, requestId, gameId, status: 200 });
    } catch (thrown) {
      const { problem, cause } = asRejection(thrown);
      wiring.report({ route, requestId, gameId, status: problem.status, code: problem.code, error: cause });
      await tell(wiring, socket, { type: 'problem', problem: { ...problem, gameId } }).catch((error: unknown) =>
        wiring.report({ route, requestId, gameId, status: 502, error }),
      );
    }
    return { statusCode: 200 };
  };
}

async function watchOrUnwatch(wiring: SocketWiring, socket: string, { action, game: id }: WatchMessage): Promise<void> {
  if (action === 'unwatch') return isGameId(id) ? dismiss(wiring, socket, id) : undefined;

  const context = openContext(wiring);
  // The first read keeps an unknown game from taking a place or costing a write.
  await readGame(context, id);
  await admit(wiring, socket, id);
  // The game that is sent is read after the place is taken, so each change is either in it or fanned out to this socket.
  await tell(wiring, socket, { type: 'game', game: viewOf(await readGame(context, id)) });
}
