// Releases before 1.3 gave everything an expiry that nobody had asked for. This takes it away.
//
// Heads and members come before the items that follow them, in the order of the keys. So if this is interrupted, the next
// run comes to the same end for each game and user, however much later it is.
import * as v from 'valibot';
import { usersOf } from '../../core/rules/game.ts';
import { decodeHead, encodeHead } from '../../lambdas/store/formats/codec.ts';
import { Batch, Result } from '../../lambdas/store/formats/format-4.ts';
import { asJson, Member } from '../../lambdas/store/formats/league.ts';
import { checked } from '../../lambdas/store/formats/packing.ts';
import { HEAD_SORT_KEY, headKey } from '../../lambdas/store/head.ts';
import { GUARD_MS } from '../../lambdas/store/leagues/batch.ts';
import { keyIn, memberKey } from '../../lambdas/store/leagues/keys.ts';
import { type Item, ifUnreadable, type Key, ttlOf } from '../../lambdas/store/table.ts';
import { EXPIRY_CHOSEN } from '../notes.ts';
import type { Sqlite } from './database.ts';
import { NEVER, readItem, readPages, writeItem } from './rows.ts';

const CHANGING = ['ttl', 'batch'];

/** Does nothing once an expiry has been chosen for the database. Returns how many games have lost theirs. */
export function dropUnchosenExpiry(database: Sqlite, isChosen: boolean, now: number): number {
  if (readItem(database, EXPIRY_CHOSEN)) return 0;
  // With an expiry chosen, all that changes is that a league's ended game lasts until it can have been counted.
  const keeping = { after: isChosen ? Infinity : now, read: (key: Key) => readItem(database, key) };
  let games = 0;
  for (const { items } of readPages(database, `ttl < ${NEVER} OR sk = 'league'`)) {
    database.atomically(() => {
      for (const item of items) {
        const next = unlessDamaged(() => kept(item, keeping));
        if (!next || CHANGING.every((name) => next[name] === item[name])) continue;
        writeItem(database, next);
        if (item.sk === HEAD_SORT_KEY && !next.ttl) games++;
      }
    });
  }
  if (isChosen) writeItem(database, { ...EXPIRY_CHOSEN });
  return games;
}

interface Keeping {
  /** What expires after this instant is kept for ever. */
  readonly after: number;
  readonly read: (key: Key) => Item | undefined;
}

const Json = v.partial(v.object({ result: asJson(Result), member: asJson(Member), batch: asJson(Batch) }));

/** Pools, queues and what an erasure left stay as they are. */
function kept(item: Item, { after, read }: Keeping): Item | undefined {
  const lift = <Thing extends { readonly expiresAt: number | null }>(thing: Thing): Thing =>
    (thing.expiresAt ?? Infinity) > after ? { ...thing, expiresAt: null } : thing;
  const liftMember = (member: Member): Member => (member.standing ? lift(member) : member);

  /** Makes the item last as long as another. */
  function outlasting(leader: Item | undefined, moreSeconds = 0): Item | undefined {
    const ttl = typeof leader?.ttl === 'number' ? Math.max(leader.ttl + moreSeconds, Number(item.ttl)) : null;
    return leader && { ...item, ttl };
  }
  function headOf(id: unknown, nonce: unknown): Item | undefined {
    const head = read(headKey(String(id)));
    return head?.nonce === nonce ? head : undefined;
  }

  const [kind, name = '', nonce] = item.pk.split('#');
  const [part, ...rest] = item.sk.split('#');
  switch (kind === 'league' ? part : kind) {
    case 'game': {
      const head = decodeHead(item);
      return encodeHead({ ...head, game: lift(head.game) });
    }
    case 'pages':
      return outlasting(headOf(name, nonce));
    case 'user': {
      const head = headOf(item.id, item.nonce);
      return head && usersOf(decodeHead(head).game).includes(name) ? outlasting(head) : undefined;
    }
    case 'ticket':
      return Number(item.ttl) * 1000 > after ? { ...item, ttl: null } : undefined;
    case 'playing':
    case 'due':
      return outlasting(headOf(item.id, item.nonce));
    case 'counted':
      return outlasting(headOf(rest[0], rest[1]), GUARD_MS / 1000);
    case 'row':
      return outlasting(read(keyIn(name, memberKey(String(item.key)))));
    case 'leagues':
      return item.erased ? undefined : outlasting(read(keyIn(item.sk, memberKey(name))));
    default: {
      const { result, member, batch } = kind === 'league' ? checked(Json, item, "league's item") : {};
      if (result) return { ...item, result: JSON.stringify(lift(result)), ttl: ttlOf(lift(result).expiresAt) };
      if (member)
        return { ...item, member: JSON.stringify(liftMember(member)), ttl: ttlOf(liftMember(member).expiresAt) };
      if (!batch) return undefined;
      const dues = batch.dues.map((due) => ({ ...due, ttl: null }));
      const next = { ...batch, results: batch.results.map(lift), members: batch.members.map(liftMember), dues };
      return { ...item, batch: JSON.stringify(next) };
    }
  }
}

function unlessDamaged(work: () => Item | undefined): Item | undefined {
  try {
    return work();
  } catch (error) {
    return void ifUnreadable(error);
  }
}
