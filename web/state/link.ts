import type { Membership } from './storage.ts';

/** What a link says. It is in the fragment, which a browser sends to no server, so no log sees an invite or a key. */
export type Link = { readonly to: 'home' | 'record' | 'broken' } | GameLink | KeyLink | LeagueLink | CreateLink;

export interface GameLink {
  readonly to: 'game';
  readonly id: string;
  readonly invite?: string;
  /** The link began to give an invite, and broke off. */
  readonly isCut: boolean;
}

/** It brings a user to another device. */
export interface KeyLink {
  readonly to: 'key';
  readonly key: string;
  readonly name: string;
  readonly createKey?: string;
  readonly leagues: readonly (readonly [id: string, league: Membership])[];
}

export interface CreateLink {
  readonly to: 'create';
  readonly key: string;
}

export interface LeagueLink {
  readonly to: 'league';
  readonly id: string;
  /** In a member's link. It may be cut short, or even empty. */
  readonly key?: string;
}

/** The page's own path, which is also the API's. A link whose `#` was encoded has the rest of itself in the path. */
const pagePath = (): string => location.pathname.replace(/%23.*/, '');

export const apiUrl = (): string => location.origin + pagePath().replace(/\/*$/, '');

export const gameFragment = (id: string, invite?: string): string => `#game=${id}${invite ? `&invite=${invite}` : ''}`;

export const leagueFragment = (id: string, key?: string): string => `#league=${id}${key ? `&key=${key}` : ''}`;

export function fragmentOf(link: Link): string {
  if (link.to === 'game') return gameFragment(link.id, link.invite) + (link.isCut ? '&invite=' : '');
  if (link.to === 'league') return leagueFragment(link.id, link.key);
  if (link.to === 'create') return `#create=${encodeURIComponent(link.key)}`;
  if (link.to !== 'key') return `#${link.to}`;
  const fields = new URLSearchParams({ key: link.key, ...(link.createKey && { create: link.createKey }) });
  for (const [id, { key, name }] of link.leagues) fields.append('league', `${id}.${key}.${name}`);
  fields.append('name', link.name);
  return `#${fields}`;
}

export const linkTo = (fragment: string): string => location.origin + pagePath() + fragment;

/** Unlike `decodeURIComponent`, it takes a stray "%" as it is. */
const unescaped = (text: string): string =>
  new URLSearchParams(`all=${text.replace(/[+&]/g, encodeURIComponent)}`).get('all') ?? '';

function keyLink(key: string, fields: URLSearchParams): KeyLink {
  const leagues = fields.getAll('league').flatMap((text): KeyLink['leagues'] => {
    const [, id, key = '', name = ''] = text.match(/^([\w-]{22})\.([\w-]*)\.?(.*)/) ?? [];
    return id ? [[id, { key, name }]] : [];
  });
  return { to: 'key', key, name: fields.get('name') ?? '', createKey: fields.get('create') ?? undefined, leagues };
}

/** Reads a link or its fragment, also after a chat or mail program has escaped it, or a sentence has ended in it. */
export function readLink(address: string): Link {
  const fragment = address.replace(/^.*?(#|%23|$)/s, '');
  const text = fragment
    .replace(/%(25)*(26|3d|3b)/gi, (code) => decodeURIComponent(`%${code.slice(-2)}`))
    .replace(/&(amp;)+/gi, '&');
  const key = text.match(/^key=([\da-f]{40})/)?.[1];
  // A name or a key may hold an escaped "&" of its own, so the fields are unescaped only as often as the link was.
  const query = (/^(key|create)%3d/i.test(fragment) ? unescaped(fragment) : fragment).replace(/&(amp;)+/gi, '&');
  if (key) return keyLink(key, new URLSearchParams(query));
  const [, createKey] = query.match(/^create=([^&]+)/) ?? [];
  if (createKey) return { to: 'create', key: unescaped(createKey) };
  if (text === 'record') return { to: 'record' };
  const [, league, leagueKey] = text.match(/^league=([\w-]{22})(?:&(?:ke?y?=?)?([\w-]*))?/) ?? [];
  if (league) return { to: 'league', id: league, key: leagueKey };
  const [, id, rest = ''] = text.match(/(?:^|&)game=([\w-]{22})(.*)/) ?? [];
  if (!id) return { to: /^(game|key|league|create)\b|^(g|ga|gam)$/.test(text) ? 'broken' : 'home' };
  const invite = text.match(/(?:^|&)invite=([\w-]{22})/)?.[1];
  return { to: 'game', id, invite, isCut: !invite && /^&(i|$)/.test(rest) };
}
