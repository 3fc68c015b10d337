// A press can bring up a new control. The second half of a double click, or a held key, must not press that too.

export function guardAgainstEchoes(): void {
  let clicked: EventTarget | null = null;
  function guardClick(event: MouseEvent): void {
    if (event.detail <= 1) clicked = event.target;
    if (event.target === clicked) return;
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
