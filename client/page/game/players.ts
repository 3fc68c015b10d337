import type { Player } from '../../../lambdas/rules/board.ts';
import type { Client, Game } from '../../index.ts';
import { find, write } from '../dom.ts';
import { announce } from '../notices.ts';
import { duration, markName, playerName, signed } from '../words.ts';

const HURRY_SECONDS = 10;

/** The two players' cards: who is who, whose turn it is, and the clock. Returns the function that updates them. */
export function showPlayers(
  list: HTMLElement,
  client: Client,
  signal: AbortSignal,
): (game: Game, mine: Player[]) => void {
  let ticking: number | undefined;
  signal.addEventListener('abort', () => clearTimeout(ticking));

  return function update(game, mine) {
    const { deadline, turnSeconds } = game;
    const leftMs =
      deadline && turnSeconds ? Math.min(Date.parse(deadline) - client.now(), turnSeconds * 1000) : undefined;
    const seconds = Math.max(0, Math.ceil((leftMs ?? 0) / 1000));
    for (const player of [1, 2] as const) {
      const card = find(list, `[data-player="${player}"]`);
      const timed = leftMs !== undefined && game.turn === player;
      write(find(card, 'b'), playerName(game, mine, player));
      const note = game.winner === player ? 'wins' : `counts ${signed(player === 1 ? 1 : -1)}`;
      write(find(card, 'small'), timed ? '' : `${markName(player)} ${note}`);
      write(find(card, 'time'), timed ? `${duration(seconds)} left` : '');
      card.ariaCurrent = game.turn === player ? 'true' : null;
      card.classList.toggle('winner', game.winner === player);
      card.classList.toggle('hurry', timed && seconds <= HURRY_SECONDS);
      card.style.setProperty('--left', String(timed && turnSeconds ? seconds / turnSeconds : 0));
      if (timed && seconds === HURRY_SECONDS && seconds !== turnSeconds && mine.includes(player)) {
        announce(`${HURRY_SECONDS} seconds left.`);
      }
    }
    clearTimeout(ticking);
    if (leftMs && leftMs > 0) ticking = setTimeout(update, leftMs % 1000 || 1000, game, mine);
  };
}
