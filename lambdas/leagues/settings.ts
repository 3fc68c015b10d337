// A league's name and owner, and whether it is closed.
import type { League as LeagueView } from '../../core/contract/answers.ts';
import { invalid } from '../../core/contract/parse.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { isCreateKey } from '../http/serve.ts';
import type { Context } from '../kernel/context.ts';
import { memberKeyFor } from '../kernel/secrets.ts';
import type { Settings } from '../store/formats/format-4.ts';
import { isBanned, isMember, isOn } from '../store/leagues/people.ts';
import { forbidden, mayRun, visitorOf } from './access.ts';
import { changeLeague, FIRST_SETTINGS, nameAfter, roleOf, switched } from './change.ts';

export async function getLeague({ store }: Context, { params }: Request<'getLeague'>): Promise<Answer> {
  const { settings = FIRST_SETTINGS } = await store.league(params.id).ledger.current();
  return json(200, viewOf(params.id, settings));
}

export async function updateLeague(context: Context, request: Request<'updateLeague'>): Promise<Answer> {
  const { params, headers, body } = request;
  const visitor = visitorOf(request);
  const mayClaim = visitor.hasKey && isCreateKey(context, headers.authorization);

  const changed = await changeLeague(context, params.id, async (league) => {
    const before = league.settings;
    const claimant = league.isUnclaimed && !before.owner && mayClaim ? visitor.user : undefined;
    if (!claimant && !mayRun(context, league, visitor)) throw forbidden(whyNot(context, league.isUnclaimed));
    const present = before.owner ?? claimant ?? null;
    const owner = body.owner ?? present;
    const name = nameAfter(before.name, body.name);
    const settings = { ...before, name, owner, closings: switched(before.closings, body.closed, context.now()) };
    const answer = viewOf(params.id, settings);
    if (!owner || owner === before.owner) return { step: { settings }, answer };

    const person = await context.store.league(params.id).people.one(memberKeyFor(owner), league);
    if (owner === present && isBanned(person)) throw forbidden("A banned user can't become the league's owner.");
    if (owner !== present && (isBanned(person) || !isMember(person, context.now()))) {
      throw invalid('"owner" must be a member who isn\'t banned. Make them a member first.');
    }
    // By their role, an erasure finds the league.
    return { step: { settings, people: [{ ...person, role: roleOf(person, owner) }] }, answer };
  });
  return json(200, changed);
}

function whyNot({ createKeyHash }: Context, isUnclaimed: boolean): string {
  if (!isUnclaimed) {
    return 'This needs the "User-Key" of the league\'s owner. Once a league has had an owner or a result, nobody can claim it.';
  }
  const createKey = createKeyHash ? ', and the create key as "Authorization: Bearer SECRET"' : '';
  return `To become this league's owner, send its "League-Key" with your "User-Key"${createKey}.`;
}

function viewOf(id: string, { name, closings, owner, voided }: Settings): LeagueView {
  return { id, name, closed: isOn(closings), owner, voided };
}
