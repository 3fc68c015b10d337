import type { APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import type { Problem } from '../contract/answers.ts';

export type Answer = APIGatewayProxyStructuredResultV2 & { readonly statusCode: number };

const PROBLEM_HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  503: { 'retry-after': '1' },
};

export function json(statusCode: number, body: unknown, headers: Record<string, string> = {}): Answer {
  return {
    statusCode,
    headers: {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      ...headers,
    },
    body: JSON.stringify(body),
  };
}

export function problemAnswer(problem: Problem): Answer {
  return json(problem.status, problem, {
    'content-type': 'application/problem+json',
    ...PROBLEM_HEADERS[problem.status],
  });
}
