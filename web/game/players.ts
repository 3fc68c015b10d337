import type { Game } from '../../client/index.ts';
import type { Player } from '../../core/rules/board.ts';
import { stepOf } from '../../core/rules/counters.ts';
import { find, write } from '../dom.ts';
import { announce } from '../notices.ts';
import { client } from '../server.ts';
import { duration, markName, signed } from '../words/board.ts';
import { playerName } from '../words/game.ts';

const HURRY_SECONDS = 10;

const wholeSeconds = (ms: number): number => Math.max(0, Math.ceil(ms / 1000));

/** A seat's own clock, and in brackets the limit of the move or the wait, where that comes first. */
function timesOf(clock: number | undefined, limit: number | undefined, isAwaited: boolean): string {
  if (clock === undefined) return limit === undefined ? '' : `${duration(limit)} ${isAwaited ? 'to come' : 'left'}`;
  return limit === undefined || limit === clock ? duration(clock) : `${duration(clock)} (${duration(limit)})`;
}

/** The two players' cards: who is who, whose turn it is, and the clocks. Returns the function that updates them. */
export function showPlayers(list: HTMLElement, signal: AbortSignal): (game: Game, mine: Player[]) => void {
  let ticking: number | undefined;
  signal.addEventListener('abort', () => clearTimeout(ticking));

  return function update(game, mine) {
    const { deadline, turnSeconds, remainingMs, turnStartedAt, turn, awaited } = game;
    const now = client.now();
    const allowedMs = turn ? Math.min((turnSeconds ?? Infinity) * 1000, remainingMs?.[turn - 1] ?? Infinity) : Infinity;
    const leftMs = deadline ? Math.min(Date.parse(deadline) - now, allowedMs) : 0;
    const seconds = wholeSeconds(leftMs);

    for (const player of [1, 2] as const) {
      const card = find(list, `[data-player="${player}"]`);
      const runs = deadline !== null && (turn || awaited) === player;
      const spentMs = runs && turnStartedAt ? allowedMs - leftMs : 0;
      const own = game.bot?.player === player || awaited === player ? undefined : remainingMs?.[player - 1];
      const clock = own === undefined ? undefined : wholeSeconds(own - spentMs);
      const times = timesOf(clock, runs ? seconds : undefined, awaited !== 0);
      const note = game.winner === player ? 'wins' : `counts ${signed(stepOf(player))}`;
      const name = playerName(game, mine, player);
      write(find(card, 'b'), name === markName(player) ? `Player ${name}` : name);
      // The badge is not text, so nobody can pass for the bot by their name.
      write(find(card, '.badge'), game.bot?.player === player ? game.bot.level : '');
      write(find(card, 'small'), times ? '' : `${markName(player)} ${note}`);
      write(find(card, 'time'), times);
      card.ariaCurrent = turn === player ? 'true' : null;
      card.classList.toggle('winner', game.winner === player);
      card.classList.toggle('hurry', runs && seconds <= HURRY_SECONDS);
      card.style.setProperty('--left', String(runs ? Math.max(leftMs, 0) / allowedMs : 0));
      if (runs && seconds === HURRY_SECONDS && allowedMs > HURRY_SECONDS * 1000 && mine.includes(player)) {
        announce(`${HURRY_SECONDS} seconds left.`);
      }
    }
    clearTimeout(ticking);
    if (leftMs > 0) ticking = setTimeout(update, leftMs % 1000 || 1000, game, mine);
  };
}
