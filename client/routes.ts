// The client's calls are typed from the route table. It is imported only as types, so no schema is in the client's bundle.
import type * as v from 'valibot';
import type { RouteName, Routes } from '../core/contract/routes.ts';
import type { ListedMove } from '../core/rules/judge.ts';

type KeyOf<Route extends Routes[RouteName]> = Route extends { readonly forPage: true } | { readonly answer: string }
  ? never
  : `${Route['method']} ${Route['path']}`;

type ByKey = { readonly [Name in RouteName as KeyOf<Routes[Name]>]: Routes[Name] };

/** A route that answers with JSON, such as `GET /v1/games/{id}`. */
export type RouteKey = keyof ByKey;

/** A request may leave out a part in which nothing is required. */
type Part<Name extends string, Fields> =
  Record<never, never> extends Fields ? { readonly [Key in Name]?: Fields } : { readonly [Key in Name]: Fields };

/** Moves may be in any form that the rules read. */
type Body<Fields> = {
  readonly [Name in keyof Fields]: Name extends 'moves' ? readonly ListedMove[] | null : Fields[Name];
};

export type RequestTo<Key extends RouteKey> = Part<'params', v.InferInput<ByKey[Key]['params']>> &
  Part<'query', v.InferInput<ByKey[Key]['query']>> &
  Part<'body', Body<v.InferInput<ByKey[Key]['body']>>> & {
    /** By lower-case name. One that is `undefined` is left out. */
    readonly headers?: { readonly [Name in keyof ByKey[Key]['headers']['entries']]?: string };
    readonly signal?: AbortSignal;
  };

export type AnswerTo<Key extends RouteKey> = v.InferOutput<Extract<ByKey[Key]['answer'], v.GenericSchema>>;

export type Path = Routes[RouteName]['path'];

export type Values = Readonly<Record<string, string | number | undefined>>;

/** A route's path with its parameters filled in, and its query. */
export function targetOf(path: string, params: Values = {}, query: Values = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(Object.fromEntries(given))}` : '';
  return path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(params[name]))) + search;
}
