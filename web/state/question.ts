// What the page asks before something that can't be undone.
import { computed, signal } from '@preact/signals';
import { address } from './address.ts';
import { visit } from './visit.ts';

interface Question {
  readonly title: string;
  /** What a yes will do. */
  readonly text: string;
  readonly yes: string;
  readonly no: string;
  /** It is dropped if the game ends. */
  readonly isAboutPlay?: boolean;
}

const latest = signal<(Question & { readonly onYes: () => void; readonly screen: number }) | undefined>();

export const question = computed(() => {
  const isMoot =
    latest.value?.screen !== address.value.number || (latest.value.isAboutPlay && visit.value.game?.endedBy);
  return isMoot ? undefined : latest.value;
});

export function ask(asked: Question, onYes: () => void): void {
  latest.value = { ...asked, onYes, screen: address.value.number };
}

export function dropQuestion(): void {
  latest.value = undefined;
}
