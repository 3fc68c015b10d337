import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { routeKey, routes } from '../contract/routes.ts';
import { logTo, type Reporter } from '../http/report.ts';

/** The `service` dimension is POWERTOOLS_SERVICE_NAME, which tells deployments apart. */
export const METRICS = {
  namespace: 'TicTacToe',
  accepted: 'MovesAccepted',
  replayed: 'MovesReplayed',
  refused: 'MovesRefused',
} as const;

/** Logs every request, and counts moves through the log, in CloudWatch's embedded metric format. */
export function logAndCountMoves(): Reporter {
  const log = logTo(new Logger());
  const metrics = new Metrics({ namespace: METRICS.namespace });
  return (report) => {
    log(report);
    if (report.route !== routeKey(routes.playMove) || report.status >= 500) return;
    const name = { 201: METRICS.accepted, 200: METRICS.replayed }[report.status] ?? METRICS.refused;
    metrics.addMetric(name, MetricUnit.Count, 1).publishStoredMetrics();
  };
}
