import { priceOfHttp } from '../budget/calls.ts';
import { liveFunction } from '../stateless/function.ts';
import { meter, report, required } from './environment.ts';

const socketUrl = required('SOCKET_URL');

export const handler = meter.handler(liveFunction({ socketUrl: () => socketUrl, report }), priceOfHttp);
