import { Rejection } from '../../core/contract/problems.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { userIdFor } from '../kernel/secrets.ts';

export function requireOperator({ operator }: Context, { headers }: Pick<Request<'eraseAnyUser'>, 'headers'>): void {
  if (userIdFor(headers['user-key']) === operator) return;
  throw new Rejection('forbidden', 'This needs the "User-Key" of the user whom the setting "operator" names.');
}
