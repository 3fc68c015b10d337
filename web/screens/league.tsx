// A league. Its members see its results and start its games here, and anyone else sees only the standings.
import type { VNode } from 'preact';
import { GameForm } from '../components/game-form.tsx';
import { classes, useFresh, useWork } from '../components/hooks.ts';
import { Notices } from '../components/notices.tsx';
import { Button, Heading } from '../components/parts.tsx';
import { copy, Share } from '../components/share.tsx';
import { go } from '../state/address.ts';
import { checkOfferedKey, resultsOf, standingsOf } from '../state/leagues.ts';
import { leagueFragment, linkTo } from '../state/link.ts';
import { ask } from '../state/question.ts';
import { keep, type League, recall } from '../state/storage.ts';
import { Results, Standings } from './league-tables.tsx';

export function LeagueScreen({ id, offered }: { id: string; offered?: string }): VNode {
  const known = recall(id, 'league');
  // The address bar has lost the key by now, so it is kept until the server has been asked about it.
  useWork(() => offered !== undefined && !known && keep(id, 'offeredKey', offered));
  const { data, failure } = useFresh(
    async (signal) => {
      await checkOfferedKey(id, signal);
      return Promise.all([standingsOf(id, signal), known && resultsOf(id, {}, signal)]);
    },
    [known?.key],
  );
  const [standings, results] = data ?? [];
  return (
    <div class={classes({ league: true, joined: known })}>
      <Heading title={known?.name ?? 'A league'} />
      {known ? <GameForm leagueKey={known.key} /> : <Notices />}
      {known && <Membership id={id} {...{ known }} />}
      <div class="tables">
        <p class="stale hint" role="status">
          {failure || null}
        </p>
        <Standings list={standings} />
        {results && <Results results={results.results} />}
      </div>
    </div>
  );
}

function Membership({ id, known }: { id: string; known: League }): VNode {
  const text = "Your games and rating stay in it. To come back, you will need a member's link.";
  function forget(): void {
    keep(id, 'league', undefined);
    go('#new');
  }
  const rename = ({ value }: HTMLInputElement): void =>
    keep(id, 'league', { ...known, name: value.trim() || known.name });
  return (
    <div class="settings">
      <Share fragment={leagueFragment(id, known.key)} advice="Send it to the members.">
        Send this link to members. Whoever has it can play rated games here.
      </Share>
      <label>
        What you call this league{' '}
        <input
          maxLength={40}
          autocomplete="off"
          defaultValue={known.name}
          onInput={(event) => rename(event.currentTarget)}
        />
      </label>
      <div class="actions">
        <Button act={() => copy(linkTo(leagueFragment(id)), 'Link copied. It shows only the standings.')}>
          Copy a link to the standings
        </Button>
        <Button act={() => ask({ title: 'Forget this league?', text, yes: 'Yes, forget it', no: 'Keep it' }, forget)}>
          Forget this league
        </Button>
      </div>
    </div>
  );
}
