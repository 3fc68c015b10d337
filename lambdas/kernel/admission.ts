// Who may take a seat in a league. For a ban this is a courtesy: the tally checks again, and that is the guarantee.
import type { Command, Refusal } from '../../core/rules/commands.ts';
import type { GameState, Holder } from '../../core/rules/game.ts';
import { isBanned, isMember, isOn } from '../store/leagues/people.ts';
import type { Context } from './context.ts';
import { follow } from './follow.ts';
import { execute } from './loop.ts';
import type { Outcome } from './refusals.ts';
import { memberKeyFor } from './secrets.ts';
import { settle } from './settle.ts';

type Bar = Extract<Refusal, 'banned' | 'league_closed'>;

/** So many of a user's newest open games are checked for a loss on time that would make them a member. */
const CHECKED_GAMES = 20;

/** Executes a command that may seat someone. A repeat changes nothing, so it is not checked again. */
export const takeSeat = (context: Context, id: string, command: Command): Promise<Outcome> =>
  execute(context, id, command, (before, after) => objectionTo(context, before, after));

async function objectionTo(
  context: Context,
  before: GameState | undefined,
  { id, nonce, leagues, seats }: GameState,
): Promise<Refusal | undefined> {
  const barTo = (holders: readonly Holder[]): Promise<Bar | undefined> =>
    barAgainst(
      context,
      leagues,
      holders.map(({ user }) => user?.id),
    );
  const host = before?.nonce === nonce ? seats[before.awaited === 1 ? 2 : 1] : null;
  const bar = await barTo([seats[1], seats[2]].flatMap((holder) => (holder && holder !== host ? holder : [])));
  if (bar || !host || !(await barTo([host]))) return bar;
  await execute(context, id, { type: 'cancel', token: host.token });
  return 'game_over';
}

/** Why these users can't all be seated in all of these leagues. `undefined` stands for a seat with no user. */
export async function barAgainst(
  context: Context,
  leagues: readonly string[],
  users: readonly (string | undefined)[],
): Promise<Bar | undefined> {
  const wanted = [...new Set(users)].flatMap((user) => leagues.map((league) => ({ league, user })));
  const bars = await Promise.all(wanted.map(({ league, user }) => barIn(context, league, user)));
  if (bars.includes('banned')) return 'banned';

  // A result that nobody has counted or noticed yet may have made them a member.
  const shutOut = wanted.filter((_, index) => bars[index]);
  for (const user of new Set(shutOut.map((each) => each.user))) {
    if (!user) return 'league_closed';
    await follow(context, await context.store.pointers.list(user, 'open', CHECKED_GAMES));
  }
  for (const { league, user } of shutOut) {
    await settle(context, league);
    const bar = await barIn(context, league, user);
    if (bar) return bar;
  }
  return undefined;
}

async function barIn({ store, now, operator }: Context, id: string, user?: string): Promise<Bar | undefined> {
  const { ledger, people } = store.league(id);
  const settings = await ledger.settings();
  if (!settings) return undefined;
  const person = user && (await people.one(memberKeyFor(user), { settings }));
  if (person && isBanned(person)) return 'banned';
  const isWelcome = person && (isMember(person, now()) || user === settings.owner || user === operator);
  return isOn(settings.closings) && !isWelcome ? 'league_closed' : undefined;
}
