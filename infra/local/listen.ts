import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { promisify } from 'node:util';

/** Something that the user can mend. It is shown as one line, with no stack. */
export class StartError extends Error {}

export interface Running {
  readonly url: string;
  close(): Promise<void>;
}

const GRACE_MS = 2000;

export async function listen(server: Server, host: string, port: number): Promise<Running> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE')
      throw new StartError(`Port ${port} is in use. Stop what is using it, or choose another with --port.`);
    throw new StartError(`Can't listen on ${host}, port ${port} (${error.code}). Check --host and --port.`);
  });
  const address = server.address();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${typeof address === 'object' ? address?.port : port}`,
    async close() {
      const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await promisify(server.close.bind(server))();
      clearTimeout(impatience);
    },
  };
}
