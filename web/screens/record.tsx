// A game from a file or from pasted text. It is on no server until the player plays on.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { GameOptions } from '../../client/index.ts';
import { recordedInWords } from '../../core/records/words.ts';
import { MAX_WHOLE_SIZE, playerOf } from '../../core/rules/board.ts';
import { numbered } from '../../core/rules/game.ts';
import { Board } from '../components/board.tsx';
import { useWork } from '../components/hooks.ts';
import { Jump, Zoom } from '../components/navigation.tsx';
import { Notices } from '../components/notices.tsx';
import { Button, Heading, withFields } from '../components/parts.tsx';
import { ReplayControls, useStepping } from '../components/replay.tsx';
import { address, go } from '../state/address.ts';
import { openingWith } from '../state/new-games.ts';
import { notify } from '../state/notices.ts';
import { startGame } from '../state/outbox.ts';
import { isDecided } from '../state/snapshot.ts';
import { boardName, figure, markName } from '../words/board.ts';
import { lastMoveInWords } from '../words/game.ts';
import type { CheckedRecord } from '../worker/main.ts';
import { runTask } from '../worker/run.ts';

const MAX_LISTED = 200;

/** What has been opened is kept in the history's entry, so that Back and a reload find it. */
interface Opened {
  readonly records?: readonly CheckedRecord[];
  readonly record?: CheckedRecord;
}

const namesOf = ({ names: [x, o] }: CheckedRecord): string => `${x ? `${x} (X)` : 'X'} against ${o ? `${o} (O)` : 'O'}`;

const show = (record: CheckedRecord): void => go('#record', { record } satisfies Opened);

export function RecordScreen(): VNode {
  const { records = [], record }: Opened = history.state ?? {};
  return record ? <Viewer record={record} /> : <Opener first={records} />;
}

function Opener({ first }: { first: readonly CheckedRecord[] }): VNode {
  const records = useSignal(first);
  const file = useRef<HTMLInputElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLUListElement>(null);
  useWork(() => records.value !== first && list.current?.querySelector('button')?.focus(), [records.value]);

  async function open(fields: Record<string, string>): Promise<void> {
    const number = (name: string): number | undefined => (fields[name] ? Number(fields[name]) : undefined);
    const options = { size: number('size'), inARow: number('inARow'), exact: 'exact' in fields };
    const source = file.current?.files?.[0] ?? new Blob([text.current?.value ?? '']);
    notify('Reading…', { stays: true });
    const result = await runTask({ kind: 'read', source, options, most: MAX_LISTED + 1 }, address.value.left);
    records.value = typeof result === 'string' ? [] : result;
    history.replaceState({ records: records.value } satisfies Opened, '');
    notify(typeof result === 'string' ? result : '', { stays: true });
    if (records.value.length === 1) records.value.forEach(show);
  }
  // Whichever of the two was given last is the one that is meant.
  const clear = (field: { value: string } | null): unknown => field && Object.assign(field, { value: '' });
  const onFile = (): unknown => file.current?.value && clear(text.current) && file.current.form?.requestSubmit();

  const entryOf = (record: CheckedRecord, index: number): VNode => (
    <li>
      <Button act={() => show(record)}>
        <span>
          {index + 1}. <bdi>{namesOf(record)}</bdi>
        </span>{' '}
        <small>
          {boardName(record)} · {figure(record.moves.length)} moves
        </small>
      </Button>
    </li>
  );
  return (
    <div class="detour opener">
      <Heading title="Open a record" />
      <p>
        Replay a game, review it, or play on. It can be SGF, psq, JSON, or moves like h8 i9. It is read in your browser.
      </p>
      <form onSubmit={withFields(open)}>
        <label>
          A file <input type="file" ref={file} onChange={onFile} />
        </label>
        <label>
          Or paste it{' '}
          <textarea rows={4} spellcheck={false} autocapitalize="none" ref={text} onInput={() => clear(file.current)} />
        </label>
        <details class="card">
          <summary>
            <span>If the record doesn't say its rules</span> <small>Options</small>
          </summary>
          <div class="fields">
            <label>
              Size <input type="number" name="size" min={2} />
            </label>
            <label>
              In a row to win <input type="number" name="inARow" min={2} />
            </label>
            <label class="check">
              <input type="checkbox" name="exact" />
              Exact: a longer run doesn't win
            </label>
          </div>
        </details>
        <button type="submit" class="primary">
          Open
        </button>
      </form>
      <Notices />
      <ul class="records" ref={list}>
        {records.value.slice(0, MAX_LISTED).map(entryOf)}
      </ul>
      {records.value.length > MAX_LISTED && (
        <p class="hint">These are the first {MAX_LISTED} games. Split the file to see the others.</p>
      )}
    </div>
  );
}

function Viewer({ record }: { record: CheckedRecord }): VNode {
  const moves = useMemo(() => record.moves.map(([row, col], at) => numbered(at + 1, { row, col })), [record]);
  const stepping = useStepping(record, moves);
  const { view, replay } = stepping;
  const { snapshot, shown } = replay;
  useWork(() => snapshot.last && view.reveal(snapshot.last));

  const onBoard = isDecided(snapshot) ? (snapshot.runs.length > 0 && snapshot.last?.player) || 0 : null;
  const winner = onBoard ?? record.recorded?.winner;
  const ending = winner ? `${markName(winner)} wins` : winner === 0 ? "It's a draw" : 'No winner on the board';
  const said = recordedInWords(record.recorded, onBoard)?.concat('.');
  const playOn = (more: GameOptions) => (): void => startGame({ ...openingWith(record, shown), ...more });
  const canGoOn = !isDecided(snapshot) && record.size <= MAX_WHOLE_SIZE;
  return (
    <div class="game">
      <div class="state">
        <p class="names" dir="auto">
          {namesOf(record)}
        </p>
        <p class="hint">{boardName(record)}</p>
        {record.fault && <p id="fault">{record.fault} The moves before it are shown.</p>}
        <Heading title={ending}>{replay.step === undefined ? ending : replay.title}</Heading>
        <div class="line">
          <p class="detail">
            {lastMoveInWords(snapshot)} {replay.step === undefined && said}
          </p>
          <Notices />
        </div>
      </div>
      <Board view={view} snapshot={snapshot} better={replay.line ? undefined : replay.mistake?.better} />
      <div class="side">
        {moves.length > 0 && <ReplayControls {...stepping} />}
        <div class="actions">
          {canGoOn && (
            <Button act={playOn({ opponent: 'bot', player: playerOf(shown.length + 1) })}>
              Play on against the bot
            </Button>
          )}
          {canGoOn && <Button act={playOn({})}>Play on with both sides</Button>}
          <Button act={() => history.back()}>Open another</Button>
        </div>
        <Zoom view={view} snapshot={snapshot} />
        <Jump view={view} />
      </div>
    </div>
  );
}
