import { type Connection, connect } from '../store/connection.ts';
import { required } from './environment.ts';

/** Connects to the table that a variable names. The SDK reads the region, credentials and endpoint itself. */
export function connectTo(variable: string): Connection {
  // SAM hands the function the user's real credentials.
  if (process.env.AWS_SAM_LOCAL && !process.env.AWS_ENDPOINT_URL_DYNAMODB) {
    throw new Error('AWS_ENDPOINT_URL_DYNAMODB is not set, so SAM would reach your real account. Use "npm run sam".');
  }
  return connect(required(variable));
}
