import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { QueuedAction } from '../state/action.ts';
import { notice } from '../state/notices.ts';
import { pendingIn } from '../state/outbox.ts';
import { connection } from '../state/server.ts';
import { pendingWords } from '../words/actions.ts';
import { useWork } from './hooks.ts';

/** They have a place in each screen. When that is scrolled out of sight they float, because nothing may scroll under a finger. */
export function Notices({ pending = pendingIn() }: { pending?: readonly QueuedAction[] }): VNode {
  const { text, wayOn } = notice.value;
  const place = useRef<HTMLDivElement>(null);
  const isInSight = useSignal(true);
  useWork((signal) => {
    const observer = new IntersectionObserver((entries) => (isInSight.value = entries.at(-1)?.isIntersecting ?? true), {
      rootMargin: '-32px 0px',
    });
    if (place.current) observer.observe(place.current);
    signal.addEventListener('abort', () => observer.disconnect());
  });
  return (
    <div id="notices" ref={place}>
      <div class={isInSight.value ? '' : 'floating'}>
        <p id="pending" role="status">
          {pendingWords(pending, connection.value === 'reconnecting') || null}
        </p>
        <p id="notice" role="alert">
          {text || null}
          {wayOn && (
            <button type="button" onClick={wayOn.act}>
              {wayOn.label}
            </button>
          )}
        </p>
      </div>
    </div>
  );
}
