// What the route table says of each route.
import * as v from 'valibot';
import type { Fields, HeaderFields } from './parse.ts';
import type { ProblemCode } from './problems.ts';
import { Nothing } from './requests.ts';

/** Functions are grouped by privilege: `stateless` can't reach the table, and `live` exists only where push is deployed. */
export type FunctionName = 'stateless' | 'games' | 'pictures' | 'live';

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly servedBy: FunctionName;
  readonly summary: string;
  readonly params: Fields;
  readonly query: Fields;
  readonly body: Fields;
  /** By lower-case name. They hold the credentials. */
  readonly headers: HeaderFields;
  /** Ignores the parameters that `query` doesn't have, instead of refusing them. */
  readonly anyQuery?: true;
  /** Replaces the usual limit on the body, and limits the list of moves in it. */
  readonly limit?: { readonly bytes: number; readonly moves: number };
  /** Needs the create key, or passes the authorizer, where the deployment has one. */
  readonly guarded?: true;
  /** Only the web page uses it, so it is no part of the API or its OpenAPI document. */
  readonly forPage?: true;
  /** Makes a game, and names it in `Location`. */
  readonly creates?: true;
  /** Open to anyone and dearer than a move, so the gateway allows it a lower rate. */
  readonly costly?: true;
  /** The successful answer's body: JSON of a schema, or a file of this media type. */
  readonly answer: v.GenericSchema | string;
  readonly statuses: readonly (200 | 201 | 202 | 304)[];
  /** Besides `COMMON_PROBLEMS`. */
  readonly problems: readonly ProblemCode[];
}

/** A route that takes nothing. */
export const bare = { params: Nothing, query: Nothing, body: Nothing, headers: v.object({}) };
