// Opens a game from a file or from pasted text.
import type { GameRecord } from '../../core/records/record.ts';
import { fill, find, make, showTemplate } from '../dom.ts';
import { notify } from '../notices.ts';
import { boardName, figure } from '../words/board.ts';
import type { CheckedRecord } from '../worker/main.ts';
import { runTask } from '../worker/run.ts';
import { namesOf, showRecordedGame } from './viewer.ts';

const MAX_LISTED = 200;

/** What was opened last, so that the way back from playing on leads to it. */
let opened: readonly CheckedRecord[] = [];

export function showRecord(left: AbortSignal): void {
  let screen = new AbortController();
  left.addEventListener('abort', () => screen.abort());
  function nextScreen(): AbortSignal {
    screen.abort();
    screen = new AbortController();
    notify('');
    scrollTo(0, 0);
    return screen.signal;
  }
  const showForm = (): void => showOpener(nextScreen(), (record) => showRecordedGame(record, nextScreen(), showForm));
  showForm();
}

function showOpener(signal: AbortSignal, show: (record: GameRecord) => void): void {
  const main = showTemplate('opener');
  const form = find(main, 'form', HTMLFormElement);
  const field = (name: string): HTMLInputElement => find(form, `[name=${name}]`, HTMLInputElement);
  const choose = (record: CheckedRecord): void => (record.fault ? notify(record.fault, { stays: true }) : show(record));

  function list(): void {
    const entries = opened.slice(0, MAX_LISTED).map((record, index) => {
      const about = make('small', {}, `${boardName(record)} · ${figure(record.moves.length)} moves`);
      const button = make(
        'button',
        { type: 'button' },
        make('span', {}, `${index + 1}. `, make('bdi', {}, namesOf(record))),
        ' ',
        about,
      );
      button.onclick = () => choose(record);
      return make('li', {}, button);
    });
    const more = make(
      'li',
      { class: 'hint' },
      `These are the first ${MAX_LISTED} games. Split the file to see the others.`,
    );
    fill(find(main, '.records'), opened.length > MAX_LISTED ? [...entries, more] : entries);
  }

  async function open(source: Blob): Promise<void> {
    const number = (name: string): number | undefined => (field(name).value ? field(name).valueAsNumber : undefined);
    const options = { size: number('size'), inARow: number('inARow'), exact: field('exact').checked };
    notify('Reading…', { stays: true });
    const result = await runTask({ kind: 'read', source, options, most: MAX_LISTED + 1 }, signal);
    opened = typeof result === 'string' ? [] : result;
    notify(typeof result === 'string' ? result : '', { stays: true });
    list();
    if (opened.length === 1 && opened[0]) choose(opened[0]);
    else main.querySelector<HTMLElement>('.records button')?.focus();
  }

  field('file').onchange = () => {
    const [file] = field('file').files ?? [];
    if (file) open(file);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = find(form, 'textarea', HTMLTextAreaElement).value;
    open((!text.trim() && field('file').files?.[0]) || new Blob([text]));
  };
  list();
  find(main, 'h1').focus({ preventScroll: true });
}
