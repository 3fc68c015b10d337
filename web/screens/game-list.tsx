import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Game } from '../../client/index.ts';
import { useFresh, useTimeLeft } from '../components/hooks.ts';
import { LeagueNames } from '../components/league-names.tsx';
import { gameLists, hasDeclined, needsMe, seatsIn } from '../state/games.ts';
import { gameFragment } from '../state/link.ts';
import { ME, recall } from '../state/storage.ts';
import { syncGames } from '../state/sync.ts';
import { boardName, dayOf, duration } from '../words/board.ts';
import { headline, opponentOf } from '../words/game.ts';

/** Shows what is kept at once, and what the server has as it comes. */
export function GameList(): VNode {
  const { open, missed, finished } = gameLists.value;
  const showsFinished = useSignal(false);
  const { failure } = useFresh(
    async (signal) => {
      await syncGames('open', signal);
      if (showsFinished.value) await syncGames('ended', signal);
    },
    [showsFinished.value],
  );
  const none = failure === undefined ? 'Looking for your games…' : 'No game is under way.';
  const entries = (games: readonly Game[], note?: string): VNode[] =>
    games.map((game) => <Entry key={game.id} game={game} note={note} />);
  // A key from another device may have finished games that this one has never seen.
  const isEmpty = open.length + missed.length + finished.length === 0 && !recall(ME, 'userKey');
  return (
    <section class="yours list" aria-labelledby="yours" hidden={isEmpty}>
      <h2 id="yours">Your games</h2>
      <ul>{[...entries(open), ...entries(missed, ' · it ended while you were away')]}</ul>
      <p class="hint">{failure || (open.length === 0 && none)}</p>
      <details onToggle={(event) => (showsFinished.value = event.currentTarget.open)}>
        <summary>Finished games</summary>
        <ul>{showsFinished.value && entries(finished)}</ul>
      </details>
    </section>
  );
}

function Entry({ game, note }: { game: Game; note?: string }): VNode {
  const { id, drawOffer, deadline, bot } = game;
  const mine = seatsIn(id);
  const seconds = Math.ceil(useTimeLeft(deadline) / 1000);
  const offer = mine.some((seat) => seat === drawOffer) ? ' · you offered a draw' : ' · a draw is offered';
  return (
    <li>
      <a href={gameFragment(id)} class={needsMe(game) ? 'due' : ''}>
        <span>
          {headline(game, mine)}
          {drawOffer !== 0 && !bot && !hasDeclined(game) ? offer : note}
          {deadline && (
            <time dateTime={deadline}>{seconds > 0 ? ` · ${duration(seconds)} left` : ' · time is up'}</time>
          )}
        </span>{' '}
        <small>
          <bdi>{opponentOf(game, mine)}</bdi> · {boardName(game)} · {dayOf(game.createdAt)}
        </small>
        {game.league && (
          <small>
            <LeagueNames game={game} />
          </small>
        )}
      </a>
    </li>
  );
}
