import type { Area, Cell } from '../../core/rules/board.ts';
import type { Change } from '../../core/rules/commands.ts';
import { type GameState, turnOf, usersOf } from '../../core/rules/game.ts';
import { type Found, type Need, NOTHING_FOUND } from '../../core/rules/lookup.ts';
import type { Options } from '../../core/rules/options.ts';
import type { MarkAt } from '../../core/rules/win.ts';
import { readFloor } from './floor.ts';
import { decodeHead, encodeHead } from './formats/codec.ts';
import { advance, type Head, headKey, type Layout } from './head.ts';
import { banded } from './layouts/banded.ts';
import { readMoves } from './layouts/log.ts';
import { MAX_SINGLE_SIZE, single } from './layouts/single.ts';
import { addDues } from './leagues/dues.ts';
import { type LeagueStore, leagueIn } from './leagues/league.ts';
import { leaguesOf } from './leagues/people.ts';
import { type Lobby, lobbyIn } from './lobby.ts';
import { Memory } from './memory.ts';
import { type Outages, rememberingOutages } from './outages.ts';
import { type Pointers, pointersIn } from './pointers.ts';
import {
  type Condition,
  type Item,
  ifUnreadable,
  type OpenTable,
  type Table,
  type UnreadableItemError,
  unlessUnavailable,
} from './table.ts';

/** The games in the table, for the length of one request. */
export interface Store {
  /** The head as it is now. It may have expired. */
  load(id: string): Promise<Head | undefined>;
  /** The same for up to 100 different games, by id, in one call. A head that can't be read spoils no other. */
  loadEach(ids: readonly string[]): Promise<Map<string, Head | UnreadableItemError | undefined>>;
  /** A head that this process has seen committed. It may be out of date. */
  recall(id: string): Head | undefined;
  /** It only reads. */
  look(head: Head, need: Need): Promise<Found>;
  /** The one write that changes a game. Resolves to the new head, or to nothing if the stored one is not `previous`. */
  commit(previous: Head | undefined, change: Change): Promise<Head | undefined>;
  /** The moves after the number `after`, up to the number `last` or the end. */
  moves(head: Head, after: number, last: number): Promise<Cell[]>;
  marksIn(head: Head, area: Area): Promise<MarkAt>;
  /** Puts off the request's time limit by time that it spent on something else. */
  addTime(ms: number): void;
  /** The version of a game that has just been made. */
  firstVersion(): Promise<number>;
  readonly outages: Outages;
  /** By user. */
  readonly pointers: Pointers;
  /** By league. */
  readonly underWay: Pointers;
  readonly lobby: Lobby;
  league(id: string): LeagueStore;
  /** The ids of the leagues in which this member key has a standing or a role. */
  leaguesOf(key: string): Promise<string[]>;
}

export interface StoreOptions {
  /** Chooses a new game's layout. */
  readonly layoutFor?: (options: Options) => Layout;
}

const MAX_REMEMBERED_HEADS = 2000;
const MAX_REMEMBERED_LOG_PAGES = 4000;

export const cheapestLayout = ({ size }: Options): Layout => (size <= MAX_SINGLE_SIZE ? single : banded);

/** Every commit raises the version, and a game that takes over an expired one's id has another nonce. */
const unchangedSince = (head: Head | undefined): Condition =>
  head ? { is: 'equal', values: { nonce: head.game.nonce, version: head.game.version } } : { is: 'absent' };

/** Call it once a process, and call what it returns once a request. */
export function createStore(
  openTable: OpenTable,
  { layoutFor = cheapestLayout }: StoreOptions = {},
): (table?: Table) => Store {
  const heads = new Memory<Head>(MAX_REMEMBERED_HEADS);
  const logPages = new Memory<readonly Cell[]>(MAX_REMEMBERED_LOG_PAGES);
  const remember = (head: Head): Head => heads.keep(head.game.id, head);
  const outagesIn = rememberingOutages();
  // A restore needs an empty table or a stopped server, so it never changes under a process that has used it.
  let knownFloor: number | undefined;

  return (table = openTable()) => {
    const pageStore = { table, logPages };
    const pointers = pointersIn(table);
    async function floor(): Promise<number> {
      knownFloor ??= await readFloor(table);
      return knownFloor;
    }
    const firstVersion = async (): Promise<number> => (await floor()) + 1;
    return {
      addTime: (ms) => table.addTime?.(ms),
      firstVersion,
      outages: outagesIn(table),
      pointers,
      underWay: pointersIn(table, 'playing'),
      lobby: lobbyIn(table),
      league: (id) => leagueIn(table, id, floor),
      leaguesOf: (key) => leaguesOf(table, key),

      async load(id) {
        heads.forget(id);
        const item = await table.get(headKey(id));
        return item && remember(decodeHead(item));
      },

      async loadEach(ids) {
        const keys = ids.map(headKey);
        // One damaged item can fail the whole call.
        const items = ids.length > 0 ? await table.getEach(keys).catch(ifUnreadable) : [];
        const headAt = async (id: string, index: number): Promise<Head | undefined> => {
          const item = Array.isArray(items) ? items[index] : await table.get(headKey(id));
          return item && decodeHead(item);
        };
        const found = await Promise.all(ids.map((id, index) => headAt(id, index).catch(ifUnreadable)));
        return new Map(ids.map((id, index) => [id, found[index]]));
      },

      recall: (id) => heads.recall(id),

      look: async (head, { cell, moves }) => ({
        around: cell ? await head.layout.lookAround(pageStore, head, cell) : NOTHING_FOUND.around,
        moves: moves ? await readMoves(pageStore, head, moves.after, moves.last) : NOTHING_FOUND.moves,
      }),

      async commit(previous, given) {
        const { id, nonce, options } = given.game;
        const before = previous?.game.nonce === nonce ? previous : undefined;
        const change = before ? given : { ...given, game: { ...given.game, version: await firstVersion() } };
        const isEnd = change.game.endedBy !== null && !before?.game.endedBy;
        const prepare = async (table: Table): Promise<void> => {
          if (before && change.moves.length > 0) await before.layout.catchUp({ table, logPages }, before);
          await addPointers(table, before?.game, change.game);
          if (isEnd) await addDues(table, change.game);
        };

        const head = advance(before ?? { layout: layoutFor(options) }, change);
        heads.forget(id);
        if (!(await putAfter(table, prepare, encodeHead(head), unchangedSince(previous)))) return undefined;
        // Not sooner: the next move copies a remembered head into pages before any condition has checked it.
        remember(head);
        if (isEnd)
          await Promise.all(
            usersOf(head.game).map((user) => pointers.retire(user, head.game).catch(unlessUnavailable)),
          );
        return head;
      },

      moves: (head, after, last) => readMoves(pageStore, head, after, last),

      marksIn: (head, area) => head.layout.marksIn(pageStore, head, area),
    };
  };
}

/** For each user who is new to the game, and for each of its leagues if play begins. */
async function addPointers(table: Table, before: GameState | undefined, game: GameState): Promise<void> {
  const listed = before ? usersOf(before) : [];
  for (const user of usersOf(game)) if (!listed.includes(user)) await pointersIn(table).add(user, game);
  if ((before && turnOf(before)) || !turnOf(game)) return;
  await Promise.all(game.leagues.map((league) => pointersIn(table, 'playing').add(league, game)));
}

async function putAfter(
  table: Table,
  prepare: (table: Table) => Promise<void>,
  item: Item,
  condition: Condition,
): Promise<boolean> {
  if (table.putAfter) return table.putAfter(prepare, item, condition);
  await prepare(table);
  return table.put(item, condition);
}
