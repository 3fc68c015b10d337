import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { apiAt } from '../support/api.ts';

const agent = new Agent({ keepAlive: true });

/** `apiAt` on node:http. `fetch` would take as much processor time from the server as the server uses itself. */
export function leanApi(url) {
  return apiAt(url, (target, { body, ...options }) => {
    return new Promise((resolve, reject) => {
      const answer = (response) =>
        resolve({ status: response.statusCode, headers: response.headers, text: () => text(response) });
      request(target, { ...options, agent }, answer)
        .on('error', reject)
        .end(body);
    });
  });
}
