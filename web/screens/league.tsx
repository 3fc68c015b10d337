// A league. Anyone sees its standings and their own results. Whoever has its link also plays, and sees everyone's games.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { GameForm } from '../components/game-form.tsx';
import { classes, useFresh, useWork } from '../components/hooks.ts';
import { Notices } from '../components/notices.tsx';
import { Button, Heading } from '../components/parts.tsx';
import { copy, Share } from '../components/share.tsx';
import { go } from '../state/address.ts';
import { type Overview, overviewOf } from '../state/league-lists.ts';
import { leagueName, noteOfferedKey } from '../state/leagues.ts';
import { leagueFragment, linkTo } from '../state/link.ts';
import { notify } from '../state/notices.ts';
import { ask } from '../state/question.ts';
import { ifProblem } from '../state/server.ts';
import { keep, type Membership, recall } from '../state/storage.ts';
import { explain } from '../words/actions.ts';
import { OwnersTools, type Running } from './league-owner.tsx';
import { GamesUnderWay, Results, Standings } from './league-tables.tsx';

export function LeagueScreen({ id, offered }: { id: string; offered?: string }): VNode {
  const known = recall(id, 'league');
  const changes = useSignal(0);
  useWork(() => offered !== undefined && noteOfferedKey(id, { key: offered, name: '' }));
  const { data, failure } = useFresh((signal) => overviewOf(id, signal), [changes.value]);

  async function change(call: Promise<unknown>, done: string): Promise<void> {
    notify('Saving…', { stays: true });
    const problem = await call.then(() => undefined, ifProblem);
    notify(problem ? `That ${problem.transient ? 'may not have been' : "wasn't"} saved. ${explain(problem)}` : done);
    changes.value++;
  }
  const running: Running | undefined = data?.ownerKey
    ? { id, userKey: data.ownerKey, changes: changes.value, change }
    : undefined;
  return (
    <div class={classes({ league: true, joined: known })}>
      <Heading title={leagueName(id) ?? 'A league'} />
      <div class="settings">
        {known ? <GameForm leagueKey={known.key} /> : <Notices />}
        {data?.league.closed && <Closed overview={data} />}
      </div>
      <div class="settings">
        {known && <Links id={id} known={known} overview={data} />}
        {data && running && <OwnersTools league={data.league} running={running} />}
      </div>
      <div class="tables">
        <p class="stale hint" role="status">
          {failure || null}
        </p>
        {data?.games && data.games.length > 0 && <GamesUnderWay games={data.games} />}
        <Standings list={data?.standings} />
        {data?.user && <Results id={id} user={data.user} seesAll={Boolean(known ?? running)} running={running} />}
      </div>
    </div>
  );
}

function Closed({ overview: { league, user, games } }: { overview: Overview }): VNode {
  const isShutOut = !games && recall(league.id, 'league');
  return (
    <p class="card">
      This league is closed, so only its members can play.
      {isShutOut && [
        " You aren't one of them, or you are banned. To be let in, give its owner your id: ",
        <code>{user}</code>,
      ]}
    </p>
  );
}

function Links({ id, known, overview }: { id: string; known: Membership; overview?: Overview }): VNode {
  const text = "Your games and rating stay in it. To come back, you will need a member's link.";
  function forget(): void {
    keep(id, 'league', undefined);
    go('#new');
  }
  const rename = ({ value }: HTMLInputElement): void =>
    keep(id, 'league', { ...known, name: value.trim() || known.name });
  const { user, ownerKey, league } = overview ?? {};
  return (
    <>
      <Share fragment={leagueFragment(id, known.key)} advice="Send it to the members.">
        Send this link to members. Whoever has it can play rated games here{league?.closed && ', once they are let in'}.
      </Share>
      {league?.name === null && !ownerKey && (
        <label>
          What you call this league{' '}
          <input
            maxLength={40}
            autocomplete="off"
            defaultValue={known.name}
            onInput={(event) => rename(event.currentTarget)}
          />
        </label>
      )}
      <div class="actions">
        <Button act={() => copy(linkTo(leagueFragment(id)), 'Link copied. It shows only the standings.')}>
          Copy a link to the standings
        </Button>
        {user && <Button act={() => copy(user, "Id copied. Give it to the league's owner.")}>Copy your id</Button>}
        <Button act={() => ask({ title: 'Forget this league?', text, yes: 'Yes, forget it', no: 'Keep it' }, forget)}>
          Forget this league
        </Button>
      </div>
      {user && (
        <p class="hint">
          Your id is <code>{user}</code>. It is no secret.
        </p>
      )}
    </>
  );
}
