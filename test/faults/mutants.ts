// Faults put into the product on purpose. Each replaces one piece of text, and names a race that has to notice.

const STORE = 'lambdas/store/store.ts';
const TABLE = 'lambdas/store/dynamodb.ts';
const BANDED = 'lambdas/store/layouts/banded.ts';
const DECIDE = 'core/rules/decide.ts';
const LIST = 'lambdas/users/list.ts';
const MATCHING = 'lambdas/matching/find-opponent.ts';
const LOOP = 'lambdas/kernel/loop.ts';

const CLOCK = 'core/rules/clock.ts';
const TIME = 'lambdas/kernel/time.ts';

const OUTAGE_AND_CLOCK = 'a move, its copy and the deadline, as an outage ends, with a clock';

export const MUTANTS = [
  {
    name: 'an outage given back twice',
    file: CLOCK,
    from: ', creditedUntil ?? 0);',
    to: ');',
    race: 'two readers and the deadline, as an outage ends',
  },
  {
    name: 'an outage given back from before the turn began',
    file: CLOCK,
    from: 'from, startOfTurn(credited) ?? Infinity,',
    to: 'from,',
    race: 'a move during an outage, and a reader after it',
  },
  {
    name: "an outage's time left on the clock",
    file: CLOCK,
    from: 'turnStartedAt && turnStartedAt + until - since',
    to: 'turnStartedAt',
    race: OUTAGE_AND_CLOCK,
  },
  {
    name: 'a loss after an outage that is rated',
    file: DECIDE,
    from: "endedBy === 'timeout' && game.isExcused",
    to: 'false',
    race: 'a move, its copy and the deadline, as an outage ends, with a limit on each turn',
  },
  {
    name: 'a loss on time while the outage goes on',
    file: TIME,
    from: 'overdue(game, now), game }',
    to: 'overdue(stored, now), game }',
    race: OUTAGE_AND_CLOCK,
  },
  {
    name: 'a loss on time from remembered outages',
    file: TIME,
    from: 'store.outages.since(start, now)',
    to: 'store.outages.recall(start, now)',
    race: 'a reader who remembers that there was no outage, and a move',
  },
  {
    name: 'no later deadline while the bot thinks',
    file: LOOP,
    from: 'game && extensionFor(context, game, decision.change, time)',
    to: 'undefined',
    race: 'a late move against the bot, its copy and the deadline',
  },
  {
    name: 'no condition on the commit',
    file: STORE,
    from: 'encodeHead(head), unchangedSince(previous)',
    to: 'encodeHead(head), previous ? undefined : unchangedSince(previous)',
    race: 'two rival moves (one item)',
  },
  {
    name: 'no nonce in the condition',
    file: STORE,
    from: 'nonce: head.game.nonce, version',
    to: 'version',
    race: 'a move on a slow clock, and a create whose clock is past the expiry',
  },
  {
    name: 'pages read before the head',
    file: LOOP,
    from: '  const { store, now } = context;',
    // A page's key has the game's nonce in it, so this takes one more read of the head, whose result decides nothing.
    to: `
      const first = command.type === 'move' && (await context.store.load(id));
      const early = first && (await context.store.look(first, { cell: command.cell }));
      const look = (head, need) => (early && need.cell ? early : context.store.look(head, need));
      const [store, now] = [{ ...context.store, look, recall() {} }, context.now];`,
    race: 'a move sent early, while the two before it are played (pages)',
  },
  {
    name: "no guard on a counter's move number",
    file: 'lambdas/store/layouts/paged.ts',
    from: 'move, ttl }, fromAnEarlierMove)',
    to: 'move, ttl })',
    race: 'a slow move while two more are played in its row (pages)',
  },
  {
    name: 'a refusal from a remembered head',
    file: LOOP,
    from: '(guess && round === 0) || need.cell',
    to: 'need.cell',
    race: 'a refusal that a remembered head would get wrong (one item)',
  },
  {
    name: 'a head remembered before its commit is acknowledged',
    file: STORE,
    from: 'heads.forget(id);\n        if (!(await putAfter',
    to: 'remember(head);\n        if (!(await putAfter',
    race: 'the next move on an instance whose commit failed, and a rival (pages)',
  },
  {
    name: 'no nonce',
    file: 'lambdas/kernel/secrets.ts',
    from: 'randomBytes(12)',
    to: 'Buffer.alloc(12)',
    race: 'an id that comes back while its old game is remembered (pages)',
  },
  {
    name: 'no ConsistentRead on the head',
    file: TABLE,
    from: 'toKey(key), ConsistentRead: true',
    to: 'toKey(key)',
    race: 'two rival moves and a reader (one item)',
  },
  {
    name: 'no ConsistentRead on counters and tiles',
    file: TABLE,
    from: 'Keys, ConsistentRead: true',
    to: 'Keys',
    race: 'a move sent early, while the two before it are played (pages)',
  },
  {
    name: 'no ConsistentRead on log pages',
    file: TABLE,
    from: 'ConsistentRead: true,\n',
    to: '\n',
    race: 'moves 64 and 65 and a listing (pages)',
  },
  {
    name: 'a refusal from a page that is newer than the head',
    file: LOOP,
    from: '(guess && round === 0) || need.cell',
    to: 'guess && round === 0',
    race: 'a slow move while two more are played in its row (pages)',
  },
  {
    name: "no guard on a band's move number",
    file: BANDED,
    from: '    fromAnEarlierMove,\n',
    to: '',
    race: 'a late copy of a band, 512 moves on',
  },
  {
    name: 'a tile that is written whole',
    file: BANDED,
    from: 'pageStore.table.addMember(tileKey(game, cell), member, { ttl: ttlOf(game.expiresAt) }),',
    to: `pageStore.table.get(tileKey(game, cell)).then((tile) => pageStore.table.put({
      ...tileKey(game, cell), members: [...new Set([...membersOf(tile), member])], ttl: ttlOf(game.expiresAt) })),`,
    race: 'a late copy of a tile, while two moves are played in it',
  },
  {
    name: 'a commit that does not wait for its pages',
    file: STORE,
    from: 'await before.layout.catchUp({ table, logPages }, before);',
    to: 'before.layout.catchUp({ table, logPages }, before).catch(() => {});',
    race: 'rivals for the move that rewrites a band, and the move after it',
  },
  {
    name: "a band's counter without the moves logged since",
    file: BANDED,
    from: 'moves.slice(through - oldest)',
    to: 'through ? [] : moves',
    race: 'a winning move and its copy, from a remembered head (bands)',
  },
  {
    name: "tiles trusted without the head's last move",
    file: BANDED,
    from: 'inLog(cell) || ',
    to: '',
    race: 'a move on a cell that is taken meanwhile (bands)',
  },
  {
    name: 'no look one cell further under exact',
    file: 'core/rules/win.ts',
    from: 'inARow - (exact ? 0 : 1)',
    to: 'inARow - 1',
    race: 'a run that is one too long, with its far end in another tile',
  },
  {
    name: 'an offer that accepts itself',
    file: DECIDE,
    from: 'if (game.drawOffer === seat) return REPLAYED;',
    to: '',
    race: 'an offer of a draw and its copy',
  },
  {
    name: 'an offer that outlives its position',
    file: DECIDE,
    from: "if (moveCount < game.moveCount) return refused('stale_offer');",
    to: '',
    race: 'a late copy of an offer, after a move and a new offer',
  },
  {
    name: 'a join that revives a cancelled game',
    file: 'core/rules/seating.ts',
    from: "if (game.endedBy === 'cancelled') return refused('game_over');",
    to: '',
    race: 'a cancel, a join and the end of the wait',
  },
  {
    name: 'a pointer written after its head',
    file: STORE,
    from: 'await pointersIn(table).add(user, game);',
    to: 'pointersIn(table).add(user, game).catch(() => {});',
    race: 'a rematch, and the list of the side that did not ask',
  },
  {
    name: 'a pointer with no head retired at once',
    file: LIST,
    from: 'if (now() > pointer.createdAt + ORPHAN_MS) await',
    to: 'await',
    race: 'a create and its copy, while their user lists',
  },
  {
    name: "a guest's pointer retired while the game waits",
    file: LIST,
    from: 'if (!game.awaited) await',
    to: 'await',
    race: 'rival joins, while one of the guests lists',
  },
  {
    name: 'a pointer removed before it is filed as ended',
    file: 'lambdas/store/pointers.ts',
    from: "await put(holder, 'ended', game);",
    to: "await table.delete(keyOf(holder, 'open', placeOf(game))); await put(holder, 'ended', game);",
    race: 'a list of ended games, while one ends and is retired',
  },
  {
    name: 'a ticket that follows the pool',
    file: MATCHING,
    from: 'ticket && !samePlace(closed, ticket) ? ticket : pool',
    to: 'pool',
    race: 'a slow copy of a search, while it loses one game and is matched in the next',
  },
  {
    name: 'no condition on a ticket',
    file: 'lambdas/store/lobby.ts',
    from: '...ticket }, stillAt(previous))',
    to: '...ticket })',
    race: 'a slow copy of a search, while it loses one game and is matched in the next',
  },
  {
    name: 'no condition on a pool',
    file: 'lambdas/store/lobby.ts',
    from: '...pool }, stillAt(previous))',
    to: '...pool })',
    race: 'two searches in a new pool',
  },
  {
    name: 'a user who is looked for only before the ticket',
    file: 'core/rules/seating.ts',
    from: "isWaitingAlready(game, newcomer) ? refused('already_waiting') : ",
    to: '',
    race: 'two searches by one user',
  },
];
