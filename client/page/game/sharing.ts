import { find, write } from '../dom.ts';
import { recall } from '../kept.ts';
import { linkTo } from '../link.ts';
import { toast } from '../notices.ts';

/** The link that brings the other player: the invite, or for a rematch the old game, in which they have a seat. */
export function showInvite(card: HTMLElement, id: string): void {
  const previous = recall(id, 'previous');
  const field = find(card, 'input', HTMLInputElement);
  const url = linkTo(previous ? { id: previous } : { id, invite: recall(id, 'invite') });
  if (field.value !== url) field.value = url;
  const label = previous
    ? 'If they have left, this link brings them back'
    : 'Send this link. Whoever joins first plays.';
  write(find(card, 'label span'), label);
  field.onfocus = () => field.select();
  find(card, '.copy').onclick = () => copy(url, 'Link copied. Send it to your friend.');
  const send = find(card, '.send');
  send.hidden = !('share' in navigator);
  // It rejects when the person closes the sheet.
  send.onclick = () => navigator.share({ title: 'Tic-tac-toe', url }).catch(() => {});
  find(card, '.hint').hidden = !['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
}

/** `navigator.clipboard` is missing on plain-http origins, such as a home network, where the copy command still works. */
export function copy(text: string, confirmation: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  const fallBack = (): void => {
    document.addEventListener('copy', fill);
    toast(document.execCommand('copy') ? confirmation : `Copy this link: ${text}`);
    document.removeEventListener('copy', fill);
  };
  if (isSecureContext) navigator.clipboard.writeText(text).then(() => toast(confirmation), fallBack);
  else fallBack();
}
