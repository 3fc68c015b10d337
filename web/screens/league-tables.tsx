// A league's standings, games and results.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Game, Result, Standing } from '../../client/index.ts';
import type { StandingList } from '../../core/contract/answers.ts';
import { useList } from '../components/list.tsx';
import { resultsOf } from '../state/league-lists.ts';
import { gameFragment } from '../state/link.ts';
import { boardName, dayOf, figure } from '../words/board.ts';
import { changesOf, nameAmong, seatNames, verbOf } from '../words/league.ts';
import { askToVoid, type Running } from './league-owner.tsx';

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

export function GamesUnderWay({ games }: { games: readonly Game[] }): VNode {
  const everyone = games.flatMap(({ users }) => users);
  const entryOf = (game: Game): VNode => (
    <li key={game.id}>
      <a href={gameFragment(game.id)}>
        <span>{sentence(seatNames(everyone, game.users), ' against ')}</span>{' '}
        <small>
          {boardName(game)} · move {game.moveCount + 1}
          {game.label && [' · ', <bdi>{game.label}</bdi>]}
        </small>
      </a>
    </li>
  );
  return (
    <section class="playing list" aria-labelledby="playing">
      <h2 id="playing">Being played now</h2>
      <ul>{games.map(entryOf)}</ul>
    </section>
  );
}

const sentence = ([first, second]: readonly string[], verb: string): VNode => (
  <>
    <bdi>{first}</bdi>
    {verb}
    <bdi>{second}</bdi>
  </>
);

interface ResultsProps {
  readonly id: string;
  /** This browser's. */
  readonly user: string;
  readonly seesAll: boolean;
  readonly running?: Running;
}

export function Results({ id, user, seesAll, running }: ResultsProps): VNode {
  const wantsOwn = useSignal(false);
  const only = seesAll && !wantsOwn.value ? undefined : user;
  const { items = [], footer } = useList(
    20,
    (wanted) => resultsOf(id, only, { ...wanted, ownerKey: running?.userKey }),
    [only, running?.changes],
  );
  const everyone = items.flatMap(({ users }) => users);
  function entryOf(result: Result): VNode {
    const names = seatNames(everyone, result.users);
    if (result.winner === 2) names.reverse();
    const words = names.join(verbOf(result));
    const mayVoid = running && !result.unrated && result.voidedAfter === null;
    return (
      <li key={result.number}>
        <a href={gameFragment(result.game)}>
          <span>{sentence(names, verbOf(result))}</span>{' '}
          <small>
            {changesOf(result)} · {dayOf(result.endedAt)}
          </small>
        </a>
        {mayVoid && (
          <button type="button" aria-label={`Void: ${words}`} onClick={() => askToVoid(running, result, words)}>
            Void
          </button>
        )}
      </li>
    );
  }
  return (
    <section class="results list" aria-labelledby="results">
      <h2 id="results">{seesAll ? 'Latest results' : 'Your results'}</h2>
      {seesAll && (
        <label class="check">
          <input type="checkbox" onChange={(event) => (wantsOwn.value = event.currentTarget.checked)} />
          Only mine
        </label>
      )}
      <ul>{items.map(entryOf)}</ul>
      {footer(only ? 'You have finished no game here.' : 'No game has ended yet.')}
    </section>
  );
}
