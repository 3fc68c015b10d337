import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Game } from '../../client/index.ts';
import { other } from '../../core/rules/board.ts';
import { Board } from '../components/board.tsx';
import { classes, useWork } from '../components/hooks.ts';
import { LeagueNames } from '../components/league-names.tsx';
import { isByKey, Jump, Zoom } from '../components/navigation.tsx';
import { Notices } from '../components/notices.tsx';
import { Button, buttonsFor, Heading, NameField, PasteLink } from '../components/parts.tsx';
import { ReplayControls, useStepping } from '../components/replay.tsx';
import { copy, Share } from '../components/share.tsx';
import { address } from '../state/address.ts';
import { type GameLink, gameFragment, linkTo } from '../state/link.ts';
import { announcement, notify } from '../state/notices.ts';
import { answersFor, offersFor } from '../state/offers.ts';
import { askForHint, isPending, play, type Situation, situation, turnIn } from '../state/playing.ts';
import { recall } from '../state/storage.ts';
import { hasCounters, middleOf, type View } from '../state/view.ts';
import { followGame, visit } from '../state/visit.ts';
import { explain } from '../words/actions.ts';
import { moveName } from '../words/board.ts';
import { detail, headline, lastMoveInWords, rematchNews } from '../words/game.ts';
import { BrokenLink } from './detours.tsx';
import { Arithmetic, Downloads, Players, Rating } from './game-cards.tsx';

export function GameScreen({ link }: { link: GameLink }): VNode {
  useWork(() => followGame(link.id, address.value.left));
  const { failure } = visit.value;
  if (failure) return <BrokenLink reason={explain(failure)} />;
  if (situation.value) return <Playing link={link} now={situation.value} />;
  return (
    <div class="detour">
      <h1 class="loading">Opening the game…</h1>
      <Notices />
    </div>
  );
}

interface Props {
  readonly link: GameLink;
  readonly now: Situation;
}

/** What someone with no seat is told. */
function whyWatching({ link, now }: Props): string {
  if (now.mine.length > 0 || now.game.endedBy || isPending(now, 'join')) return '';
  if (!link.invite && !link.isCut) return 'You are watching.';
  return now.game.awaited ? '' : 'The seat is taken, so you are watching.';
}

/** While a tap could be a move, the view never moves by itself: the tap would land on another cell. */
function followLastMove({ game, mine }: Situation, view: View): void {
  const { lastMove, turn, size, inARow } = game;
  if (!lastMove) return;
  if (!turn || mine.length === 0) view.reveal(lastMove);
  // In a race for a whole line, each player works in a place of their own.
  if (view.has(lastMove) || inARow === size) return;
  const wayOn = { label: 'Show it', act: () => view.reveal(lastMove) };
  const holds = (): boolean => visit.value.game?.moveCount === game.moveCount && !view.has(lastMove);
  notify(`${moveName(size, lastMove)} It is out of view.`, { wayOn, holds });
}

/** Shows and announces each change of the game. */
function useNews(now: Situation, view: View, title: string, explanation: string): void {
  const { game, moves, next } = now;
  const before = useRef<Game | undefined>(undefined);
  useWork(() => {
    const played = moves.slice(before.current?.moveCount ?? moves.length).slice(-2);
    const ending = game.endedBy || played.length === 0 ? [explanation] : [];
    const sentences = [...played.map((move) => moveName(game.size, move)), title.replace(/[^!]$/, '$&.'), ...ending];
    announcement.value = sentences.join(' ');
    // A short run can be made anywhere, so such a game opens in the middle, where it has room.
    const subject = now.ahead.last ?? (game.inARow < game.size && middleOf(game.size));
    if (!before.current && subject) view.reveal(subject);
    else if (before.current?.moveCount !== game.moveCount) followLastMove(now, view);
    before.current = game;
  }, [game, next]);
}

function Playing({ link, now }: Props): VNode {
  const { game, next, mine, moves, pending, pendingMoves, invite } = now;
  const { id, turn, endedBy, awaited } = game;
  const stepping = useStepping(game, moves);
  const { view, replay } = stepping;
  const { snapshot } = replay;
  const isAtEnd = replay.step === undefined;
  const title =
    invite || (isPending(now, 'join') && mine.length === 0) ? "You're invited to play" : headline(game, mine);
  const explanation =
    `${detail(game, mine, snapshot)} ${next ? rematchNews(game, next) : whyWatching({ link, now })}`.trim();
  useNews(now, view, title, explanation);
  // From here on the address bar holds a link that is fit to pass on.
  useWork(() => mine.length > 0 && history.replaceState(null, '', gameFragment(id)), [mine.length]);

  const isBeforePlay = awaited !== 0 || endedBy === 'cancelled';
  const answers = <div class="answers">{buttonsFor(answersFor(now))}</div>;
  const copyLink = (): void => copy(linkTo(gameFragment(id)), 'Link copied. Anyone who has it can watch.');
  return (
    <div class="game">
      <div class={classes({ state: true, waiting: isBeforePlay })}>
        {game.league && (
          <p class="names leagues">
            <LeagueNames hasLinks game={game} />
          </p>
        )}
        <Players game={isAtEnd ? game : { ...game, winner: 0 }} mine={mine} />
        <Heading title={title}>{isAtEnd ? title : replay.title}</Heading>
        <div class="line">
          <p class={classes({ detail: true, vital: endedBy || game.drawOffer })}>
            {isAtEnd ? explanation : lastMoveInWords(snapshot)}
          </p>
          <Notices pending={pending} />
        </div>
        {awaited !== 0 && <Waiting link={link} now={now} />}
        {isBeforePlay && answers}
      </div>
      <Board
        {...{ view, snapshot }}
        pending={pendingMoves}
        turn={turnIn(now)}
        better={replay.line ? undefined : replay.mistake?.better}
        onPlay={play}
      />
      <div class="side">
        {endedBy && !isBeforePlay && answers}
        {endedBy && moves.length > 0 && <ReplayControls {...stepping} />}
        {endedBy &&
          !isBeforePlay &&
          mine.length > 0 &&
          game.leagues.map((league) => <Rating key={league} game={game} league={league} />)}
        <div class="actions">
          {turn !== 0 && game.bot && mine.length > 0 && (
            <Button act={() => askForHint(now, view, isByKey())}>Hint</Button>
          )}
          {buttonsFor(offersFor(now, replay))}
          {turn !== 0 && <Button act={copyLink}>Copy link</Button>}
        </div>
        <Zoom view={view} snapshot={snapshot} />
        <Jump view={view} />
        {hasCounters(game) && <Arithmetic snapshot={snapshot} />}
        {moves.length > 0 && <Downloads game={game} replay={replay} />}
      </div>
    </div>
  );
}

/** What a waiting game needs from whoever looks at it. */
function Waiting({ link, now }: Props): VNode | null {
  const { game, mine, invite } = now;
  const { id, opponent, awaited } = game;
  if (invite) return <NameField />;
  if (opponent !== 'invite' || !awaited || isPending(now, 'join')) return null;
  if (mine.includes(other(awaited))) {
    const own = recall(id, 'invite');
    return (
      <Share isPrimary fragment={gameFragment(id, own)} advice="Send it to your friend.">
        {own ? 'Send this link. Whoever joins first plays.' : 'If they have left, this link brings them back'}
      </Share>
    );
  }
  if (mine.length > 0 || game.users.some(({ player }) => player === awaited)) return null;
  const fault = link.isCut
    ? "This link's invite is cut short."
    : link.invite
      ? "This link's invite is wrong."
      : 'This link has no invite.';
  return <PasteLink>{fault} To play, ask for the whole link, and paste it here.</PasteLink>;
}
