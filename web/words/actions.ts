// What the page says while an action is on its way, and when one is refused.
import type { ProblemError } from '../../client/index.ts';
import type { Action } from '../state/action.ts';

/** `begins` marks those after which a clock may be running, so that the player must be told wherever they are. */
export const ACTION_WORDS: Record<Action['kind'], { pending: string; refused: string; begins?: true }> = {
  create: { pending: 'Starting the game…', refused: "The game wasn't started.", begins: true },
  join: { pending: 'Joining…', refused: "You haven't joined.", begins: true },
  move: { pending: 'Sending your move…', refused: "Your move didn't count." },
  resign: { pending: 'Resigning…', refused: "Your resignation didn't count." },
  draw: { pending: 'Offering a draw…', refused: 'There is no draw.' },
  rematch: { pending: 'Asking for a rematch…', refused: 'There is no rematch.', begins: true },
  accept: { pending: 'Accepting the rematch…', refused: 'There is no rematch.', begins: true },
  cancel: { pending: 'Calling it off…', refused: "It wasn't called off." },
  withdraw: { pending: 'Calling off the search…', refused: "The search wasn't called off." },
  erase: { pending: 'Erasing your data…', refused: "Your data wasn't all erased." },
};

/** Says what is on its way, and why it may take a while. */
export function pendingWords(pending: readonly Action[], isStalled: boolean): string {
  const words = firstOf(pending);
  return isStalled ? `${words} ${REFUSALS.no_answer} ${words ? 'It is kept, and sent again.' : ''}`.trim() : words;
}

function firstOf(pending: readonly Action[]): string {
  const action = pending.find(({ kind }) => kind === 'erase') ?? pending[0];
  if (action?.kind === 'draw' && action.accepts) return 'Accepting the draw…';
  return action ? ACTION_WORDS[action.kind].pending : '';
}

export const REFUSALS = {
  watching: 'You are watching this game, so you have no move.',
  joining: 'You are still joining the game.',
  unjoined: 'Join the game first.',
  sending: 'Your last move is still on its way.',
  leaving: 'You are leaving this game, so you have no move.',
  not_started: 'The game starts when both players are here.',
  not_your_turn: "It isn't your turn yet.",
  cell_taken: 'That cell is taken. Pick an empty one.',
  game_over: 'The game is already over.',
  game_started: 'The game has already begun.',
  move_conflict: 'Another move got there first.',
  game_full: 'Someone else has taken the seat. You can still watch.',
  unauthorized: "This game doesn't accept your invite or seat.",
  game_not_found: 'No game has this link. It may be mistyped, or the game has expired.',
  banned: "The league's owner has banned you.",
  league_closed: 'The league is closed to all but its members.',
  no_answer: 'The server is unavailable, or you are offline.',
} as const;

const plainWords = new Map<string, string>(Object.entries(REFUSALS));

const GUARDED: Partial<Record<string, string>> = { create: 'new games', hint: 'hints', league: 'leagues' };

export function explain(
  { code, status, transient, message }: ProblemError,
  kind?: Action['kind'] | 'hint' | 'league',
): string {
  const guarded = kind && GUARDED[kind];
  if (code === 'banned' && kind === 'rematch') return "The league's owner has banned one of you.";
  if (guarded && (status === 401 || status === 403) && code !== 'banned' && code !== 'league_closed') {
    return `This server gives ${guarded} only to those with a link from its owner. You can still play from an invite.`;
  }
  return plainWords.get(code) ?? (transient ? 'The server is unavailable. Try again in a moment.' : message);
}
