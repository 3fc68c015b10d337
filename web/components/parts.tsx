// Small pieces that several screens have.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_NAME } from '../../core/contract/limits.ts';
import { go } from '../state/address.ts';
import { fragmentOf, readLink } from '../state/link.ts';
import { notify } from '../state/notices.ts';
import type { Offer } from '../state/offers.ts';
import { keep, ME, recall } from '../state/storage.ts';
import { oneLine } from '../words/names.ts';

interface Parent {
  readonly children?: ComponentChildren;
}

/** A screen's heading, which also names the tab. It takes the focus when the screen opens, or what had the focus is gone. */
export function Heading({ title, children = title }: Parent & { title?: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    document.title = title ? `${title} · Tic-tac-toe` : 'Tic-tac-toe';
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Button({ act, isPrimary, children }: Parent & Pick<Offer, 'act' | 'isPrimary'>): VNode {
  return (
    <button type="button" class={isPrimary ? 'primary' : undefined} onClick={() => act()}>
      {children}
    </button>
  );
}

export const buttonsFor = (offers: readonly Offer[]): VNode[] =>
  offers.map(({ slot, label, ...offer }) => (
    <Button key={slot} {...offer}>
      {label}
    </Button>
  ));

export const fieldsOf = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** For `onSubmit`. The page sends no form. */
export const withFields =
  (act: (fields: Record<string, string>) => unknown) =>
  (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    act(fieldsOf(event.currentTarget));
  };

export function NameField(): VNode {
  const save = ({ value }: HTMLInputElement): void => keep(ME, 'name', oneLine(value));
  const field = { maxLength: MAX_NAME, placeholder: 'Optional', autocomplete: 'nickname' };
  return (
    <label class="name">
      Your name <input {...field} value={recall(ME, 'name') ?? ''} onInput={(event) => save(event.currentTarget)} />
    </label>
  );
}

function openPasted({ link: text = '' }: Record<string, string>): void {
  const link = readLink(text.replace(/\s/g, ''));
  if (link.to === 'home' || link.to === 'broken' || (link.to === 'game' && link.isCut)) {
    notify('That link is incomplete too. Ask for it again.');
  } else if (fragmentOf(link) === location.hash) notify('That is the same link. Ask for it again.');
  else go(fragmentOf(link));
}

/** The way on from a link that didn't work. */
export function PasteLink({ children }: Parent): VNode {
  return (
    <form class="paste card" onSubmit={withFields(openPasted)}>
      <label>
        <span>{children}</span>
        <input type="text" name="link" inputMode="url" autocomplete="off" required />
      </label>
      <button type="submit">Open</button>
    </form>
  );
}
