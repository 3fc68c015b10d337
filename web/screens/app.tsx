// What every screen has around it.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useWork } from '../components/hooks.ts';
import { address } from '../state/address.ts';
import { takeCreateKey } from '../state/create-key.ts';
import { apiUrl, gameFragment, type Link } from '../state/link.ts';
import { announcement } from '../state/notices.ts';
import { dropQuestion, question } from '../state/question.ts';
import { connection } from '../state/server.ts';
import { isUnsaved } from '../state/storage.ts';
import { startedGame } from '../state/waits.ts';
import { BrokenLink, KeyOffer } from './detours.tsx';
import { GameScreen } from './game.tsx';
import { Home } from './home.tsx';
import { LeagueScreen } from './league.tsx';
import { RecordScreen } from './record.tsx';

const CONNECTIONS = { push: 'Live', polling: 'Connected', reconnecting: 'Reconnecting…', slow: 'Still trying…' };

function Screen({ link }: { link: Link }): VNode {
  useWork(() => scrollTo(0, 0));
  useWork(() => link.to === 'create' && takeCreateKey(link.key));
  if (link.to === 'game') return <GameScreen link={link} />;
  if (link.to === 'league') return <LeagueScreen id={link.id} offered={link.key} />;
  if (link.to === 'key') return <KeyOffer link={link} />;
  if (link.to === 'record') return <RecordScreen />;
  return link.to === 'broken' ? <BrokenLink /> : <Home />;
}

function Header(): VNode {
  const started = startedGame.value;
  return (
    <header>
      <a class="brand" href="#new">
        <span data-mark="1" />
        <span data-mark="2" />
        Tic-tac-toe
      </a>
      <p id="started" role="alert">
        {started && <a href={gameFragment(started)}>Your game has started</a>}
      </p>
      <p id="connection" role="status" class={connection.value}>
        {connection.value && CONNECTIONS[connection.value]}
      </p>
    </header>
  );
}

function Dialog(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const asked = question.value;
  useWork(() => (asked ? dialog.current?.showModal() : dialog.current?.close()), [asked]);
  return (
    <dialog ref={dialog} aria-labelledby="question" aria-describedby="consequence" onCancel={dropQuestion}>
      <form method="dialog" onSubmit={dropQuestion}>
        <h2 id="question">{asked?.title}</h2>
        <p id="consequence">{asked?.text}</p>
        <button type="submit">{asked?.no}</button>
        <button type="submit" class="primary" onClick={asked?.onYes}>
          {asked?.yes}
        </button>
      </form>
    </dialog>
  );
}

export function App(): VNode {
  const { link, number } = address.value;
  const warning = "This browser isn't saving anything, so a reload or closing the tab will lose your seat.";
  return (
    <>
      <Header />
      <main>
        {isUnsaved.value && (
          <p id="unsaved" role="alert">
            {warning}
          </p>
        )}
        <Screen key={number} link={link} />
      </main>
      <footer>
        <p id="announcer" class="unseen" role="status">
          {announcement}
        </p>
        Every move counts exactly once. <a href={`${apiUrl()}/v1/openapi.json`}>Build on the API</a>
      </footer>
      <Dialog />
    </>
  );
}
