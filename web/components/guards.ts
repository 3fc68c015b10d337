// A press can bring up a new control. The second half of a double click, or a held key, must not press that too.

const isCell = (target: EventTarget | null): boolean => target instanceof Element && target.role === 'gridcell';

export function guardAgainstEchoes(): void {
  let clicked: EventTarget | null = null;
  function guardClick(event: MouseEvent): void {
    if (event.detail <= 1) clicked = event.target;
    // A phone counts two quick taps on neighbouring cells as a double tap.
    const isTap = event instanceof PointerEvent && event.pointerType === 'touch';
    if (event.target === clicked || (isTap && [clicked, event.target].every(isCell))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  function guardKey(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.repeat && event.key === 'Enter' && !isTyping) event.preventDefault();
  }
  addEventListener('click', guardClick, true);
  addEventListener('keydown', guardKey, true);
}
