// A league's standings and results, as rows and sentences.
import type { Result, Standing } from '../../client/index.ts';
import { make } from '../dom.ts';
import { seatsIn } from '../known-games.ts';
import { fragmentOf } from '../link.ts';
import { dayOf, figure, signed } from '../words/board.ts';
import { userName } from '../words/names.ts';

type Named = Pick<Result['users'][number], 'id' | 'name'>;

const WHY_UNRATED = {
  cancelled: 'it was called off',
  not_two_users: "it wasn't between two people",
  too_short: 'it ended before each side had moved',
  banned: 'a player was banned',
  outage: 'its time ran out after the server had been unavailable',
};

/** Those with no name are told apart by the start of their id. */
const nameOf = ({ id, name }: Named): string =>
  name ? userName(name) : id ? `No name (${id.slice(0, 4)})` : 'An erased player';

export function standingRow(standing: Standing, isMine: boolean): HTMLElement {
  const { rank, rating, provisional, won, drawn, lost } = standing;
  return make(
    'tr',
    isMine ? { 'aria-current': 'true' } : {},
    make('td', {}, rank === null ? '–' : figure(rank)),
    make(
      'th',
      { scope: 'row' },
      make('bdi', {}, nameOf(standing)),
      ...(isMine ? [' ', make('em', { class: 'badge' }, 'you')] : []),
    ),
    ...[`${rating}${provisional ? '?' : ''}`, won, drawn, lost].map((value) => make('td', {}, String(value))),
  );
}

export function resultEntry({ game, winner, users, unrated, endedAt }: Result): HTMLElement {
  const [first, second] = (winner === 2 ? [2, 1] : [1, 2]).map((seat) => users.find(({ player }) => player === seat));
  const who = (user: Named | undefined): HTMLElement => make('bdi', {}, user ? nameOf(user) : 'A guest');
  const changes = [first, second].map((user) => signed((user?.after ?? 0) - (user?.before ?? 0))).join(' and ');
  const about = `${unrated ? `Unrated: ${WHY_UNRATED[unrated]}` : changes} · ${dayOf(endedAt)}`;
  const what = make('span', {}, who(first), winner ? ' beat ' : ' drew with ', who(second));
  return make('li', {}, make('a', { href: fragmentOf(game) }, what, ' ', make('small', {}, about)));
}

/** What a result did to this browser's player. */
export function ratingNews({ game, users, unrated }: Result): string {
  if (unrated) return `This game is unrated: ${WHY_UNRATED[unrated]}.`;
  const { before, after } = users.find(({ player }) => seatsIn(game).includes(player)) ?? {};
  return before && after ? `Your rating went from ${before} to ${after} (${signed(after - before)}).` : '';
}
