import {
  ApiGatewayManagementApiClient,
  ApiGatewayManagementApiServiceException,
  PostToConnectionCommand,
} from '@aws-sdk/client-apigatewaymanagementapi';

/** Sends text to a socket. False if the socket is gone. */
export type Post = (socket: string, text: string) => Promise<boolean>;

/** The longest that one stuck watcher can keep a batch, and with it the stream's shard. */
const POST_TIME_LIMIT_MS = 2000;

/** `endpoint` is the WebSocket stage's callback URL. */
export function postThroughGateway(endpoint: string): Post {
  // Enough for all of a game's watchers, so that none queues behind a stuck one. The SDK's default is 50.
  const agent = { maxSockets: 256 };
  const client = new ApiGatewayManagementApiClient({
    endpoint,
    maxAttempts: 3,
    requestHandler: { requestTimeout: 1000, throwOnRequestTimeout: true, httpAgent: agent, httpsAgent: agent },
  });
  return async (ConnectionId, text) => {
    try {
      const command = new PostToConnectionCommand({ ConnectionId, Data: text });
      await client.send(command, { abortSignal: AbortSignal.timeout(POST_TIME_LIMIT_MS) });
      return true;
    } catch (error) {
      if (error instanceof ApiGatewayManagementApiServiceException && error.$metadata.httpStatusCode === 410)
        return false;
      throw error;
    }
  };
}
