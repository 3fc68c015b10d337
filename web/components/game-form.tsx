// The form that starts a game, on the first page and in a league.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Options } from '../../core/rules/options.ts';
import { FIRST_FIELDS, FormError, LABELS, PRESETS, readForm } from '../state/form.ts';
import { notify } from '../state/notices.ts';
import { startGame } from '../state/outbox.ts';
import { keep, ME, recall } from '../state/storage.ts';
import { termsOf } from '../words/board.ts';
import { Notices } from './notices.tsx';
import { Button, fieldsOf, NameField } from './parts.tsx';

const OPPONENTS = [
  ['invite', 'Play a friend', 'Send them a link'],
  ['anyone', 'Play anyone', 'With a clock'],
  ['bot', 'Play the bot', 'With hints'],
  ['local', 'Play both sides', 'On one screen'],
] as const;

/** It has no submit button, so Enter in a field chooses no opponent. */
export function GameForm({ leagueKey }: { leagueKey?: string }): VNode {
  const form = useRef<HTMLFormElement>(null);
  const fault = useSignal<FormError | undefined>();
  const fields: Record<string, string> = { ...FIRST_FIELDS, ...recall(ME, 'form') };
  const read = readForm(fields, 'local');

  function start(opponent: Options['opponent']): void {
    const wanted = readForm(fields, opponent);
    if (wanted instanceof FormError) showFault(wanted);
    else startGame(wanted.given, leagueKey);
  }
  function showFault(wanted: FormError): void {
    fault.value = wanted;
    const field = form.current?.querySelector<HTMLElement>(`[name=${wanted.field}]:is(:checked, [type=text])`);
    field?.closest('details')?.setAttribute('open', '');
    field?.focus();
    field?.scrollIntoView({ block: 'center' });
  }
  function save({ currentTarget }: { currentTarget: HTMLFormElement }): void {
    keep(ME, 'form', fieldsOf(currentTarget));
    fault.value = undefined;
    notify('');
  }

  const faultOf = (name: string) =>
    fault.value?.field === name && (
      <p id="fault" role="alert">
        {fault.value.message}
      </p>
    );
  const text = (name: keyof typeof LABELS, placeholder: string, inputMode?: 'numeric'): VNode => {
    const state = fault.value?.field === name && ({ 'aria-invalid': true, 'aria-describedby': 'fault' } as const);
    return (
      <>
        <label>
          {LABELS[name]}{' '}
          <input type="text" {...{ name, placeholder, inputMode, ...state }} value={fields[name] ?? ''} />
        </label>
        {faultOf(name)}
      </>
    );
  };
  const choice = (name: string, label: string, options: Record<string, string>): VNode => (
    <label>
      {label}
      <select name={name} value={fields[name]}>
        {Object.entries(options).map(([value, words]) => (
          <option value={value}>{words}</option>
        ))}
      </select>
    </label>
  );

  return (
    <form class="starting" ref={form} onInput={save}>
      <fieldset class="presets">
        <legend class="unseen">Board</legend>
        {Object.entries(PRESETS).map(([value, { name, note }]) => (
          <label>
            <input type="radio" name="preset" value={value} checked={fields.preset === value} />
            {name} <small>{note}</small>
          </label>
        ))}
      </fieldset>
      {faultOf('preset')}
      <div class="fields card" hidden={fields.preset !== 'custom'}>
        {text('size', '', 'numeric')}
        {text('inARow', 'A full line', 'numeric')}
      </div>
      <details class="card">
        <summary>
          <span>{read instanceof FormError ? read.message : termsOf(read.options)}</span> <small>Options</small>
        </summary>
        <div class="fields">
          {text('turnSeconds', 'Like 0:30')}
          {text('seconds', 'Like 5:00')}
          {text('increment', 'Like 0:02')}
          {choice('player', 'You play', { 1: 'X, first', 2: 'O, second' })}
          {!leagueKey && choice('level', 'The bot plays', { easy: 'Easy', casual: 'Casual', best: 'Its best' })}
          <label class="check" hidden={!(read instanceof FormError) && read.options.inARow === read.options.size}>
            <input type="checkbox" name="exact" checked={Boolean(fields.exact)} />
            Exact: a longer run doesn't win
          </label>
        </div>
      </details>
      <NameField />
      <div class="opponents">
        {OPPONENTS.slice(0, leagueKey ? 2 : 4).map(([opponent, label, note]) => (
          <Button isPrimary={opponent === 'invite'} act={() => start(opponent)}>
            {label} <small>{leagueKey && opponent === 'anyone' ? 'In this league' : note}</small>
          </Button>
        ))}
      </div>
      <Notices />
    </form>
  );
}
