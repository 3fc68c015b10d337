import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { numbered } from '../../core/rules/game.ts';
import { Board } from '../components/board.tsx';
import { GameForm } from '../components/game-form.tsx';
import { every, useFresh, useWork } from '../components/hooks.ts';
import { Button, Heading } from '../components/parts.tsx';
import { Share } from '../components/share.tsx';
import { address, go } from '../state/address.ts';
import { checkOfferedKeys, knownLeagues, startLeague } from '../state/leagues.ts';
import { fragmentOf, leagueFragment } from '../state/link.ts';
import { notify } from '../state/notices.ts';
import { enqueue } from '../state/outbox.ts';
import { ask } from '../state/question.ts';
import { ifProblem } from '../state/server.ts';
import { snapshotAfter } from '../state/snapshot.ts';
import { ME, recall, userKey } from '../state/storage.ts';
import { View } from '../state/view.ts';
import { explain } from '../words/actions.ts';
import { GameList } from './game-list.tsx';

const ERASING = {
  title: 'Erase your data?',
  text: `Your open games are resigned or called off. Your name is taken out of every game and league, and your ratings
    are deleted. The moves and results stay, without you. A league that you own is left with no owner. This browser forgets its games and leagues. It can't be undone.`,
  yes: 'Yes, erase it',
  no: 'Keep it',
};

export function Home(): VNode {
  const key = recall(ME, 'userKey');
  const brought = { name: recall(ME, 'name') ?? '', createKey: recall(ME, 'createKey'), leagues: knownLeagues() };
  return (
    <div class="home">
      <div class="pitch">
        <Heading>
          Three in a row.
          <br />
          <span>Or ten thousand.</span>
        </Heading>
      </div>
      <GameForm />
      <div class="mine">
        <GameList />
        <Leagues />
        <details onToggle={userKey}>
          <summary>Play on another device</summary>
          {key && (
            <Share fragment={fragmentOf({ to: 'key', key, ...brought })} advice="Open it on your other device.">
              Open this link there, to bring your games and leagues. Keep it secret: whoever has it can play as you.
            </Share>
          )}
        </details>
        <div class="actions">
          <a class="button" href="#record">
            Open a record
          </a>
          <Button act={() => ask(ERASING, () => enqueue({ kind: 'erase', id: ME }))}>Erase my data</Button>
        </div>
      </div>
      <Sample />
    </div>
  );
}

function Leagues(): VNode {
  const isStarting = useSignal(false);
  useFresh(checkOfferedKeys, []);
  async function start(): Promise<void> {
    if (isStarting.value) return;
    isStarting.value = true;
    const id = await startLeague(address.value.left).catch(ifProblem);
    isStarting.value = false;
    if (id instanceof Error) notify(`The league wasn't started. ${explain(id, 'league')}`);
    else if (id) go(leagueFragment(id));
  }
  return (
    <section class="leagues list" aria-labelledby="leagues">
      <h2 id="leagues">Your leagues</h2>
      <p class="hint">
        A league rates the games of a club, an office or a group of friends. Whoever starts one owns it.
      </p>
      <ul>
        {knownLeagues().map(([id, { name }]) => (
          <li key={id}>
            <a href={leagueFragment(id)} dir="auto">
              {name}
            </a>
          </li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" aria-disabled={isStarting.value} onClick={start}>
          Start a league
        </button>
      </div>
    </section>
  );
}

const SAMPLE = [4, 1, 0, 8, 6, 3, 2].map((cell, at) => numbered(at + 1, { row: Math.floor(cell / 3), col: cell % 3 }));

/** A short game that plays itself once, to show what the counters do. */
function Sample(): VNode {
  const view = useMemo(() => new View(3), []);
  const count = useSignal(matchMedia('(prefers-reduced-motion: reduce)').matches ? SAMPLE.length : 0);
  useWork((signal) => every(650, () => count.value < SAMPLE.length && count.value++, signal));
  return (
    <figure class="sample">
      <Board
        inert
        view={view}
        snapshot={snapshotAfter({ size: 3, inARow: 3, exact: false }, SAMPLE.slice(0, count.value))}
      />
      <figcaption>
        Every line keeps a counter. <b class="x">X adds 1</b>, <b class="o">O takes 1 away</b>, and the first to reach
        ±3 has won.
      </figcaption>
    </figure>
  );
}
