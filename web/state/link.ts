/** What a link says. It is in the fragment, which a browser sends to no server, so no log sees an invite or a key. */
export type Link = { readonly to: 'home' | 'record' | 'broken' } | GameLink | KeyLink | LeagueLink;

export interface GameLink {
  readonly to: 'game';
  readonly id: string;
  readonly invite?: string;
  /** The link began to give an invite, and broke off. */
  readonly isCut: boolean;
}

export interface KeyLink {
  readonly to: 'key';
  readonly key: string;
  readonly name: string;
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
  return link.to === 'key' ? `#${new URLSearchParams({ key: link.key, name: link.name })}` : `#${link.to}`;
}

export const linkTo = (fragment: string): string => location.origin + pagePath() + fragment;

/** Reads a link or its fragment, also after a chat or mail program has escaped it, or a sentence has ended in it. */
export function readLink(address: string): Link {
  const fragment = address.replace(/^.*?(#|%23|$)/s, '');
  const text = fragment
    .replace(/%(25)*(26|3d|3b)/gi, (code) => decodeURIComponent(`%${code.slice(-2)}`))
    .replace(/&(amp;)+/gi, '&');
  const key = text.match(/^key=([\da-f]{40})/)?.[1];
  // A name may hold an escaped "&" of its own, so the fields are unescaped only as often as the link was.
  const query = /^key%3d/i.test(fragment)
    ? (new URLSearchParams(`all=${fragment.replaceAll('+', '%2B')}`).get('all') ?? '')
    : fragment;
  const fields = new URLSearchParams(query.replace(/&(amp;)+/gi, '&'));
  if (key) return { to: 'key', key, name: fields.get('name') ?? '' };
  if (text === 'record') return { to: 'record' };
  const [, league, leagueKey] = text.match(/^league=([\w-]{22})(?:&(?:ke?y?=?)?([\w-]*))?/) ?? [];
  if (league) return { to: 'league', id: league, key: leagueKey };
  const [, id, rest = ''] = text.match(/(?:^|&)game=([\w-]{22})(.*)/) ?? [];
  if (!id) return { to: /^(game|key|league)\b|^(g|ga|gam)$/.test(text) ? 'broken' : 'home' };
  const invite = text.match(/(?:^|&)invite=([\w-]{22})/)?.[1];
  return { to: 'game', id, invite, isCut: !invite && /^&(i|$)/.test(rest) };
}
