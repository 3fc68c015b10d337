import { createHash } from 'node:crypto';
import type { Logger } from '@aws-lambda-powertools/logger';

/** All that is ever logged of a request. There is no path, header, body or detail in it, so there is no secret. */
export interface Report {
  readonly route: string;
  readonly requestId: string;
  readonly gameId?: string;
  readonly status: number;
  readonly code?: string;
  readonly error?: unknown;
}

export type Reporter = (report: Report) => void;

/** One structured line a request. A game's id lets anyone read the game, so the line has the start of its SHA-256 instead. */
export function logTo(logger: Logger): Reporter {
  return ({ gameId, ...report }) => {
    const gameHash = gameId && createHash('sha256').update(gameId).digest('hex').slice(0, 16);
    if (report.status >= 500) logger.error('failed', { ...report, gameHash });
    else logger.info('answered', { ...report, gameHash });
  };
}
