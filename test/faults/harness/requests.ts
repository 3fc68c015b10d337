// Requests as plain data, so that a schedule can print them and the model can read them.
import { toEvent } from '../../../infra/local/event.ts';

export const create = (key, options = {}) => ({ op: 'create', key, options });

/** The requests that the holder of a create's, join's or rematch's answer can make. */
export function requestsFor({ game: { id }, seats, invite }) {
  const tokens = Object.fromEntries(seats.map(({ player, token }) => [player, token]));
  return {
    id,
    tokens,
    move: (number, row, col, seat = 2 - (number % 2)) => ({ op: 'move', id, token: tokens[seat], number, row, col }),
    read: () => ({ op: 'read', id }),
    list: (after = 0) => ({ op: 'list', id, after }),
    join: (key) => ({ op: 'join', id, invite, key }),
    resign: (seat) => ({ op: 'resign', id, token: tokens[seat] }),
    rematch: (seat) => ({ op: 'rematch', id, token: tokens[seat] }),
  };
}

/** A well-formed Idempotency-Key that is the same in every run. */
export const keyNumber = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export function eventFor({ op, id, token, key, options, invite, number, row, col, after }) {
  const [method, path, body] = {
    create: ['POST', '', options],
    move: ['PUT', `/${id}/moves/${number}`, { row, col }],
    read: ['GET', `/${id}`],
    list: ['GET', `/${id}/moves?after=${after}`],
    join: ['POST', `/${id}/join`, { invite }],
    resign: ['POST', `/${id}/resign`],
    rematch: ['POST', `/${id}/rematch`],
  }[op];
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...(key && { 'idempotency-key': key }) };
  return toEvent({ method, target: `/v1/games${path}`, headers, body: Buffer.from(JSON.stringify(body) ?? '') }).event;
}

export const describeRequest = ({ op, number, row, col }) => (op === 'move' ? `move ${number} at ${row},${col}` : op);
