import type { ComponentChildren, VNode } from 'preact';
import { linkTo } from '../state/link.ts';
import { notify } from '../state/notices.ts';
import { Button } from './parts.tsx';

/** `navigator.clipboard` is missing on plain-http origins, such as a home network, where the copy command still works. */
export function copy(text: string, confirmation: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  const fallBack = (): void => {
    document.addEventListener('copy', fill);
    if (document.execCommand('copy')) notify(confirmation);
    else notify(`Copy this: ${text}`, { stays: true });
    document.removeEventListener('copy', fill);
  };
  if (isSecureContext) navigator.clipboard.writeText(text).then(() => notify(confirmation), fallBack);
  else fallBack();
}

interface Props {
  readonly fragment: string;
  /** What to do with it once it is copied. */
  readonly advice: string;
  readonly isPrimary?: boolean;
  readonly children: ComponentChildren;
}

/** A link, and the ways to pass it on. */
export function Share({ fragment, advice, isPrimary, children }: Props): VNode {
  const url = linkTo(fragment);
  // It rejects when the person closes the sheet.
  const send = (): unknown => navigator.share({ title: 'Tic-tac-toe', url }).catch(() => {});
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  return (
    <div class="share card">
      <label>
        <span>{children}</span>
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button isPrimary={isPrimary} act={() => copy(url, `Link copied. ${advice}`)}>
        Copy link
      </Button>
      {'share' in navigator && <Button act={send}>Share…</Button>}
      {isLocal && <p class="hint">This address works only on this computer.</p>}
    </div>
  );
}
