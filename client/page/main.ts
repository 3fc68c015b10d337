import { createClient } from '../index.ts';
import { showGame } from './game/screen.ts';
import { showHome } from './home.ts';
import { keptGames, recall } from './kept.ts';
import { currentLink, fragmentOf } from './link.ts';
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
  // A seat in a rematch is taken from the game before it.
  const previous = link && !recall(link.id, 'seats') && keptGames().find(({ rematch }) => rematch === link.id);
  if (previous) location.replace(fragmentOf({ id: previous.id }));
  else if (link) showGame(client, link, screen.signal);
  else showHome(client, screen.signal);
  scrollTo(0, 0);
}

// When a click changes the screen, the second half of a double click must not land on whatever is there now.
let clicked: EventTarget | null = null;
function guard(event: MouseEvent): void {
  if (event.detail <= 1) clicked = event.target;
  if (event.target === clicked) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener('click', guard, true);
addEventListener('hashchange', route);
route();
