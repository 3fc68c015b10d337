import type { Finding, Question } from '../rules/decision.ts';
import { type Game, type Move, numbered, tailOffset } from '../rules/game.ts';
import { damaged } from './attributes.ts';
import type { Connection } from './connection.ts';
import { decodeHead, encodeHead, headKey } from './head.ts';
import { copyLastMove, readAround, readLog } from './pages.ts';
import { type Condition, type Item, openTable } from './table.ts';

/** A game, and the item that it was decoded from. */
export interface Head {
  readonly game: Game;
  readonly item: Item;
}

/** The games in the table, for the length of one request. */
export interface Store {
  /** The head as it is now. It may have expired. */
  load(id: string): Promise<Head | undefined>;
  /** A head that this process saw committed. It may be out of date, so only a commit can confirm what rests on it. */
  recall(id: string): Head | undefined;
  /** Answers a question about a large game. A move may be committed on top of `game` only after asking about its cell. */
  lookUp(game: Game, question: Question): Promise<Finding>;
  /** The one write that changes a game. False if the stored head is not `previous`. */
  commit(previous: Head | undefined, next: Game): Promise<boolean>;
  /** Up to `limit` moves after number `after`. */
  listMoves(game: Game, after: number, limit: number): Promise<Move[]>;
}

const MAX_REMEMBERED_HEADS = 2000;

const absent: Condition = { ConditionExpression: 'attribute_not_exists(pk)' };

/**
 * The nonce and version decide every race. The other attributes are compared too, at no cost in units, so that a
 * remembered head never overwrites an item that was damaged, edited or migrated in the meantime.
 */
function unchanged(item: Item): Condition {
  const clauses: string[] = [];
  const names: Record<string, string> = {};
  const values: Item = {};
  for (const [name, value] of Object.entries(item)) {
    clauses.push(`#${name} = :${name}`);
    names[`#${name}`] = name;
    values[`:${name}`] = value;
  }
  return {
    ConditionExpression: clauses.join(' AND '),
    ExpressionAttributeNames: names,
    ExpressionAttributeValues: values,
  };
}

/** Call it once a process, and call what it returns once a request. `onCommit` stands in for the table's stream. */
export function createStore(connection: Connection, onCommit?: (game: Game) => void): () => Store {
  const remembered = new Map<string, Item>();

  function remember(id: string, item: Item): void {
    remembered.set(id, item);
    const [oldest] = remembered.keys();
    if (oldest && remembered.size > MAX_REMEMBERED_HEADS) remembered.delete(oldest);
  }

  return () => {
    const table = openTable(connection);
    return {
      async load(id) {
        remembered.delete(id);
        const item = await table.get(headKey(id));
        if (!item) return undefined;
        const game = decodeHead(item);
        remember(id, item);
        return { game, item };
      },

      recall(id) {
        const item = remembered.get(id);
        return item && { game: decodeHead(item), item };
      },

      async lookUp(game, question) {
        if (question.about === 'cell') {
          const [finding] = await Promise.all([readAround(table, game, question.cell), copyLastMove(table, game)]);
          return finding;
        }
        const [cell] = await readLog(table, game, question.number - 1, question.number);
        if (!cell) throw damaged('game', 'log page');
        return { about: 'move', cell };
      },

      async commit(previous, next) {
        remembered.delete(next.id);
        const item = encodeHead(next);
        if (!(await table.put(item, previous ? unchanged(previous.item) : absent))) return false;
        // Not sooner: the next move copies a remembered head into pages before any condition has checked it.
        remember(next.id, item);
        onCommit?.(next);
        return true;
      },

      async listMoves(game, after, limit) {
        const last = Math.min(after + limit, game.moveCount);
        const offset = tailOffset(game);
        const filed = await readLog(table, game, after, Math.min(last, offset));
        const recent = game.tail.slice(Math.max(after - offset, 0), Math.max(last - offset, 0));
        return [...filed, ...recent].map((cell, index) => numbered(after + index + 1, cell));
      },
    };
  };
}
