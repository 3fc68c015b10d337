// The screens for links that lead to no game.
import type { VNode } from 'preact';
import { Notices } from '../components/notices.tsx';
import { Button, Heading, PasteLink } from '../components/parts.tsx';
import { readAddress } from '../state/address.ts';
import { takeCreateKey } from '../state/create-key.ts';
import { noteOfferedKey } from '../state/leagues.ts';
import type { KeyLink } from '../state/link.ts';
import { keep, ME, userKeys } from '../state/storage.ts';

export function BrokenLink({ reason = 'The link is incomplete. Ask for it again, and copy all of it.' }): VNode {
  return (
    <div class="detour">
      <Heading title="This link can't be opened" />
      <p>{reason}</p>
      <PasteLink>Paste the whole link</PasteLink>
      <Notices />
      <a class="button primary" href="#new">
        Start a new game
      </a>
    </div>
  );
}

/** It asks first: whoever made the link can play in every game that its key gets from now on. */
export function KeyOffer({ link: { key, name, createKey, leagues } }: { link: KeyLink }): VNode {
  function adopt(): void {
    keep(ME, 'formerKeys', userKeys());
    keep(ME, 'userKey', key);
    if (name) keep(ME, 'name', name);
    for (const [id, league] of leagues) noteOfferedKey(id, league);
    readAddress();
    if (createKey) takeCreateKey(createKey);
  }
  return (
    <div class="detour">
      <Heading title="Bring your games here?" />
      <p>
        Say yes only if you made this link yourself: whoever did can play as you from now on. The games that are already
        here stay.
      </p>
      <Notices />
      <div class="answers">
        <Button isPrimary act={adopt}>
          Yes, it is my link
        </Button>
        <Button act={readAddress}>No</Button>
      </div>
    </div>
  );
}
