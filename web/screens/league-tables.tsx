// A league's standings and results.
import type { VNode } from 'preact';
import type { Result, Standing } from '../../client/index.ts';
import type { StandingList } from '../../core/contract/answers.ts';
import { gameFragment } from '../state/link.ts';
import { dayOf, figure } from '../words/board.ts';
import { changesOf, nameAmong, verbOf } from '../words/league.ts';

export function Standings({ list }: { list?: StandingList }): VNode {
  const { standings = [], me, next } = list ?? {};
  const rows = me && !standings.some(({ id }) => id === me.id) ? [...standings, me] : standings;
  const notes = [
    rows.length === 0 && (list ? 'Nobody has played a rated game yet.' : 'Loading…'),
    next && `These are the first ${standings.length}.`,
    rows.some(({ provisional }) => provisional) && 'A rating with ? is still uncertain, and moves quickly.',
  ];
  const rowOf = ({ id, name, rank, rating, provisional, won, drawn, lost }: Standing): VNode => (
    <tr key={id} aria-current={id === me?.id || undefined}>
      <td>{rank === null ? '–' : figure(rank)}</td>
      <th scope="row">
        <bdi>{nameAmong(rows, { id, name })}</bdi>
        {id === me?.id && [' ', <em class="badge">you</em>]}
      </th>
      {[`${rating}${provisional ? '?' : ''}`, won, drawn, lost].map((value) => (
        <td>{value}</td>
      ))}
    </tr>
  );
  return (
    <section class="standings" aria-labelledby="standings">
      <h2 id="standings">Standings</h2>
      <table hidden={rows.length === 0}>
        <thead>
          <tr>
            {['Rank', 'Player', 'Rating', 'Won', 'Drawn', 'Lost'].map((name) => (
              <th>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(rowOf)}</tbody>
      </table>
      <p class="hint">{notes.filter(Boolean).join(' ')}</p>
    </section>
  );
}

export function Results({ results }: { results: readonly Result[] }): VNode {
  const everyone = results.flatMap(({ users }) => users);
  function entryOf(result: Result): VNode {
    const [first, second] = (result.winner === 2 ? [2, 1] : [1, 2]).map((seat) => {
      const user = result.users.find(({ player }) => player === seat);
      return <bdi>{user ? nameAmong(everyone, user) : 'A guest'}</bdi>;
    });
    return (
      <li key={result.number}>
        <a href={gameFragment(result.game)}>
          <span>
            {first}
            {verbOf(result)}
            {second}
          </span>{' '}
          <small>
            {changesOf(result)} · {dayOf(result.endedAt)}
          </small>
        </a>
      </li>
    );
  }
  return (
    <section class="results list" aria-labelledby="results">
      <h2 id="results">Latest results</h2>
      <ul>{results.map(entryOf)}</ul>
      {results.length === 0 && <p class="hint">No game has ended yet.</p>}
    </section>
  );
}
