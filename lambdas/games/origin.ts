import type { Options, Origin } from '../rules/game.ts';
import type { Context } from './loop.ts';
import { newNonce } from './secrets.ts';

export interface CreatingContext extends Context {
  /** How long a game is kept from its creation; `null` for ever. */
  readonly keepSeconds: number | null;
}

/** The origin of a game made now, with no invite. */
export function newOrigin({ now, keepSeconds }: CreatingContext, id: string, options: Options): Origin {
  const createdAt = now();
  const expiresAt = keepSeconds === null ? null : createdAt + keepSeconds * 1000;
  return { id, nonce: newNonce(), options, invite: null, createdAt, expiresAt };
}
