// The cards around a game's board.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Game } from '../../client/index.ts';
import { MAX_PICTURE_MOVES, MAX_SGF_SIZE } from '../../core/contract/limits.ts';
import type { Player } from '../../core/rules/board.ts';
import { linesThrough, stepOf } from '../../core/rules/counters.ts';
import { leaning } from '../components/edges.tsx';
import { classes, useTimeLeft, useWork } from '../components/hooks.ts';
import { isNoShow } from '../state/games.ts';
import { ownResult } from '../state/league-lists.ts';
import { leagueName } from '../state/leagues.ts';
import { announcement } from '../state/notices.ts';
import type { Replay } from '../state/replay.ts';
import { client, ifProblem, insist } from '../state/server.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { hasCounters } from '../state/view.ts';
import { cellName, duration, lineName, markName, rule, signed } from '../words/board.ts';
import { playerName } from '../words/game.ts';
import { ratingNews } from '../words/league.ts';

const HURRY_SECONDS = 10;

const wholeSeconds = (ms: number): number => Math.max(0, Math.ceil(ms / 1000));

/** A seat's own clock, and in brackets the limit of the move or the wait, where that comes first. */
function timesOf(clock: number | undefined, limit: number | undefined, isAwaited: boolean): string {
  if (clock === undefined) return limit === undefined ? '' : `${duration(limit)} ${isAwaited ? 'to come' : 'left'}`;
  return limit === undefined || limit === clock ? duration(clock) : `${duration(clock)} (${duration(limit)})`;
}

/** Who is who, whose turn it is, and the clocks. */
export function Players({ game, mine }: { game: Game; mine: readonly Player[] }): VNode {
  const { deadline, turnSeconds, remainingMs, turnStartedAt, turn, awaited, bot } = game;
  const allowedMs = turn ? Math.min((turnSeconds ?? Infinity) * 1000, remainingMs?.[turn - 1] ?? Infinity) : Infinity;
  const leftMs = Math.min(useTimeLeft(deadline), allowedMs);
  const seconds = wholeSeconds(leftMs);
  const isWarning = seconds === HURRY_SECONDS && allowedMs > HURRY_SECONDS * 1000 && turn !== 0 && mine.includes(turn);
  useWork(() => {
    if (isWarning) announcement.value = `${HURRY_SECONDS} seconds left.`;
  }, [isWarning]);

  function cardOf(player: Player): VNode {
    const runs = deadline !== null && (turn || awaited) === player;
    const spentMs = runs && turnStartedAt ? allowedMs - leftMs : 0;
    const own = bot?.player === player || awaited === player ? undefined : remainingMs?.[player - 1];
    const times = timesOf(
      own === undefined ? own : wholeSeconds(own - spentMs),
      runs ? seconds : undefined,
      awaited !== 0,
    );
    const winner = game.winner === player && !isNoShow(game);
    const note = winner
      ? 'wins'
      : hasCounters(game)
        ? `counts ${signed(stepOf(player))}`
        : `plays ${player === 1 ? 'first' : 'second'}`;
    const name = playerName(game, mine, player);
    const style = { '--left': runs ? Math.max(leftMs, 0) / allowedMs : 0 };
    return (
      <li
        data-player={player}
        aria-current={turn === player || undefined}
        class={classes({ winner, hurry: runs && seconds <= HURRY_SECONDS })}
        style={style}
      >
        <span data-mark={player} />
        <p class="who">
          <b dir="auto">{name === markName(player) ? `Player ${name}` : name}</b>
          {/* The badge is not text, so nobody can pass for the bot by their name. */}
          <em class="badge">{bot?.player === player && bot.level}</em>
        </p>
        {times ? (
          <time role="timer">{times}</time>
        ) : (
          <small>
            {markName(player)} {note}
          </small>
        )}
      </li>
    );
  }
  return <ul class="players">{([1, 2] as const).map(cardOf)}</ul>;
}

/** What a finished game did to the player's rating in one of its leagues. */
export function Rating({ game, league }: { game: Game; league: string }): VNode {
  const news = useSignal('');
  useWork(async (signal) => {
    const result = await insist(() => ownResult(game, league, signal), signal).catch(ifProblem);
    if (result && !(result instanceof Error)) news.value = ratingNews(result);
  });
  return (
    <p class="rating" role="status">
      {news.value && game.leagues.length > 1 && [<bdi>{leagueName(league)}</bdi>, ': ']}
      <b>{news}</b>
    </p>
  );
}

/** The arithmetic of the last move, written out. */
export function Arithmetic({ snapshot }: { snapshot: Snapshot }): VNode {
  const { size, last, counters } = snapshot;
  const step = last ? stepOf(last.player) : 0;
  const cause = last
    ? `${markName(last.player)} at ${cellName(size, last)} counts ${signed(step)} on:`
    : 'Each row, column and diagonal has a counter at its end. X adds 1 and O takes 1 away.';
  function sumOf(line: number): VNode {
    const value = counters.get(line) ?? 0;
    return (
      <li>
        {lineName(size, line)}{' '}
        <span>
          {signed(value - step)} → <b class={leaning(value)}>{signed(value)}</b>
        </span>
      </li>
    );
  }
  return (
    <section class="arithmetic card" aria-labelledby="arithmetic">
      <h2 id="arithmetic">The counters</h2>
      <p>{cause}</p>
      {last && <ul>{linesThrough(size, last).map(sumOf)}</ul>}
      <p class="hint">{rule(snapshot)}</p>
    </section>
  );
}

export function Downloads({ game, replay: { line, step } }: { game: Game; replay: Replay }): VNode {
  const picture = client.pictureUrl(game, { axes: 'names', upToMove: step });
  return (
    <p class="downloads">
      {!line && (step ?? 0) <= MAX_PICTURE_MOVES && (
        <a href={picture} download="board.png">
          Download the picture
        </a>
      )}
      {game.size <= MAX_SGF_SIZE && (
        <a href={client.recordUrl(game)} download="game.sgf">
          Download the record
        </a>
      )}
    </p>
  );
}
