import { priceOfPost } from '../budget/calls.ts';
import type { Audience } from '../push/audience.ts';
import { postThroughGateway } from '../push/post.ts';
import { createWatchers } from '../store/watchers.ts';
import { meter, report, required, tableIn } from './environment.ts';

export const audience: Audience = {
  watchers: createWatchers(tableIn('WATCHERS_TABLE_NAME')),
  post: meter.priced(priceOfPost, postThroughGateway(required('CONNECTIONS_URL'))),
  report,
  maxWatchers: Number(process.env.MAX_WATCHERS) || undefined,
};
