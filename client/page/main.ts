import { createClient } from '../index.ts';
import { showGame } from './game/screen.ts';
import { showHome } from './home.ts';
import { currentLink } from './link.ts';
import { announce, showConnection, toast } from './notices.ts';

// Few attempts, so that the page soon gets to say that it is reconnecting. It then keeps trying by itself.
const client = createClient(new URL('.', location.href), { attempts: 2 });
let screen: AbortController | undefined;

function route(): void {
  screen?.abort();
  screen = new AbortController();
  toast('');
  announce('');
  showConnection(undefined);
  document.title = 'Tic-tac-toe';
  const link = currentLink();
  if (link) showGame(client, link, screen.signal);
  else showHome(client, screen.signal);
  scrollTo(0, 0);
}

addEventListener('hashchange', route);
route();
