// What a league's owner can do.
import type { VNode } from 'preact';
import type { League, Member, Result } from '../../client/index.ts';
import { MAX_LEAGUE_NAME, MAX_LISTED, MAX_NAME, PUBLIC_ID } from '../../core/contract/limits.ts';
import type { LeagueChange, MemberChange } from '../../core/contract/requests.ts';
import { useList } from '../components/list.tsx';
import { Button, withFields } from '../components/parts.tsx';
import { membersOf } from '../state/league-lists.ts';
import { notify } from '../state/notices.ts';
import { ask } from '../state/question.ts';
import { client } from '../state/server.ts';
import { nameAmong } from '../words/league.ts';
import { oneLine } from '../words/names.ts';

export interface Running {
  readonly id: string;
  /** The owner's. */
  readonly userKey: string;
  /** How many changes have been made, so that the lists are loaded again after each. */
  readonly changes: number;
  /** Waits for the call, and says `done` or what went wrong. */
  change(call: Promise<unknown>, done: string): void;
}

export function askToVoid(running: Running, { number }: Result, words: string): void {
  const text = `${words}. Both players get back what this game did to their ratings. It can't be undone.`;
  ask({ title: 'Void this result?', text, yes: 'Yes, void it', no: 'Keep it' }, () =>
    running.change(client.voidResult(running.id, number, running), 'The result is void.'),
  );
}

interface FieldProps {
  readonly label: string;
  readonly button: string;
  readonly value?: string | null;
  readonly maxLength?: number;
  act(text: string): void;
}

function OneField({ label, button, value, maxLength, act }: FieldProps): VNode {
  return (
    <form class="paste" onSubmit={withFields(({ text = '' }) => act(oneLine(text).trim()))}>
      <label>
        <span>{label}</span>
        <input key={value} name="text" defaultValue={value ?? ''} maxLength={maxLength} autocomplete="off" />
      </label>
      <button type="submit">{button}</button>
    </form>
  );
}

export function OwnersTools({ league, running }: { league: League; running: Running }): VNode {
  const { id, userKey: ownerKey, change } = running;
  const { items: members, footer } = useList(MAX_LISTED, (wanted) => membersOf(id, { ...wanted, ownerKey }), [
    running.changes,
  ]);
  const set = (to: LeagueChange, done: string): void => change(client.updateLeague(id, to, running), done);
  const setMember = (user: string, to: MemberChange, done: string): void =>
    change(client.updateMember(id, user, to, running), done);

  function admit(text: string): void {
    // The id may come within the sentence that the page showed them.
    const user = text.split(/[^\w-]+/).find((word) => PUBLIC_ID.test(word));
    if (user) setMember(user, {}, 'They are a member now.');
    else
      notify("That is no id. It has 22 characters, and the league's page shows each player their own.", {
        stays: true,
      });
  }

  function entryOf(member: Member): VNode {
    const name = nameAmong(members ?? [], member);
    const text =
      "They leave the standings, and can't play here. A game of theirs that ends during the ban is never rated.";
    const ban = (): void =>
      ask({ title: `Ban ${name}?`, text, yes: 'Yes, ban', no: 'Not now' }, () =>
        setMember(member.id, { banned: true }, 'They are banned.'),
      );
    const lift = (): void => setMember(member.id, { banned: false }, 'The ban is lifted.');
    return (
      <li key={member.id}>
        <details>
          <summary>
            <bdi>{name}</bdi> <em class="badge">{member.banned && 'banned'}</em>
          </summary>
          <div class="settings">
            <OneField
              label="Their name here. Leave it empty to let them choose"
              button="Rename"
              value={member.name}
              maxLength={MAX_NAME}
              act={(name) => setMember(member.id, { name }, 'The name is saved.')}
            />
            {member.id !== league.owner && (
              <Button act={member.banned ? lift : ban}>{member.banned ? 'Lift the ban' : 'Ban'}</Button>
            )}
            <code class="hint">{member.id}</code>
          </div>
        </details>
      </li>
    );
  }

  const { closed } = league;
  return (
    <section class="owner settings card" aria-labelledby="owner">
      <h2 id="owner">You own this league</h2>
      <OneField
        label="Its name, for everyone"
        button="Save"
        value={league.name}
        maxLength={MAX_LEAGUE_NAME}
        act={(name) => set({ name }, 'The name is saved.')}
      />
      <Button act={() => set({ closed: !closed }, closed ? 'The league is open.' : 'The league is closed.')}>
        {closed ? 'Reopen the league' : 'Close the league'}
      </Button>
      <p class="hint">
        If its link has leaked, close it. Then only those who have played here, and those whom you let in, can play.
      </p>
      <OneField label="A player's id" button="Let them in" act={admit} />
      <details class="members">
        <summary>Members</summary>
        <ul>{members?.toSorted((a, b) => (a.name ?? '').localeCompare(b.name ?? '')).map(entryOf)}</ul>
        {footer('There are none yet.')}
      </details>
    </section>
  );
}
