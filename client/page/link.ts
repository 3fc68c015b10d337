/** What a link says. It is all in the fragment, which a browser sends to no server, so no log sees an invite. */
export interface Link {
  readonly id: string;
  readonly invite?: string;
}

export const fragmentOf = ({ id, invite }: Link): string =>
  `#${new URLSearchParams({ game: id, ...(invite && { invite }) })}`;

export const linkTo = (link: Link): string => location.origin + location.pathname + fragmentOf(link);

export function currentLink(): Link | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  // A link that ended a sentence often arrives with the punctuation.
  const field = (name: string): string | undefined => fields.get(name)?.replace(/[^\w-]+$/, '') || undefined;
  const id = field('game');
  return id ? { id, invite: field('invite') } : undefined;
}
