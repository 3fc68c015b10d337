// One line of JSON a request, which is both its log and its metric.
import { createHash } from 'node:crypto';
import { routeKey, routes } from '../../core/contract/routes.ts';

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

/** The dimension `service` tells deployments apart. */
export const METRICS = {
  namespace: 'TicTacToe',
  accepted: 'MovesAccepted',
  replayed: 'MovesReplayed',
  refused: 'MovesRefused',
  /** In dollars. Its dimension is `deployment`, which all three stacks share. */
  cost: 'EstimatedCost',
} as const;

const MOVE_ROUTE = routeKey(routes.playMove);

interface Cost {
  readonly deployment: string;
  readonly dollars: number;
}

/** `level` and `timestamp` are as Lambda's JSON logs want them. */
export function lineOf(
  service: string,
  { route, requestId, gameId, status, code, error }: Report,
  cost?: Cost,
): string {
  const now = new Date();
  const line = {
    level: status >= 500 ? 'ERROR' : 'INFO',
    message: status >= 500 ? 'failed' : 'answered',
    timestamp: now.toISOString(),
    service,
    route,
    requestId,
    // A game's id lets anyone read the game.
    gameHash: gameId && createHash('sha256').update(gameId).digest('hex').slice(0, 16),
    status,
    code,
    error: describe(error),
  };
  const metrics: object[] = [];
  const add = (dimension: string, metric: { Name: string; Unit?: string }, values: object): void => {
    metrics.push({ Namespace: METRICS.namespace, Dimensions: [[dimension]], Metrics: [metric] });
    // In CloudWatch's embedded metric format, which costs no call.
    Object.assign(line, values, { _aws: { Timestamp: now.getTime(), CloudWatchMetrics: metrics } });
  };
  if (route === MOVE_ROUTE && status < 500) {
    const Name = status >= 400 ? METRICS.refused : status === 201 ? METRICS.accepted : METRICS.replayed;
    add('service', { Name, Unit: 'Count' }, { [Name]: 1 });
  }
  if (cost) add('deployment', { Name: METRICS.cost }, { deployment: cost.deployment, [METRICS.cost]: cost.dollars });
  return `${JSON.stringify(line)}\n`;
}

function describe(error: unknown): object | string | undefined {
  if (!(error instanceof Error)) return error === undefined ? undefined : String(error);
  return { name: error.name, message: error.message, stack: error.stack, cause: describe(error.cause) };
}
