import { fileURLToPath } from 'node:url';
import { Logger } from '@aws-lambda-powertools/logger';
import { logTo } from '../http/report.ts';
import { readAssets } from '../open/assets.ts';
import { openFunction } from '../open/function.ts';

export const handler = openFunction({
  assets: readAssets(fileURLToPath(new URL('.', import.meta.url))),
  report: logTo(new Logger()),
});
