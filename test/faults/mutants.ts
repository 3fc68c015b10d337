// Faults put into the product on purpose. Each replaces one piece of text, and names a race that has to notice.

const STORE = 'lambdas/store/store.ts';
const TABLE = 'lambdas/store/table.ts';
const LOOP = 'lambdas/games/loop.ts';

export const MUTANTS = [
  {
    name: 'no condition on the commit',
    file: STORE,
    from: 'previous ? unchanged(previous.item) : absent',
    to: 'previous ? undefined : absent',
    race: 'two rival moves (one item)',
  },
  {
    name: 'pages read before the head',
    file: LOOP,
    from: '  return execute(context, id, commandFor);',
    // A page's key has the game's nonce in it, so this takes one more read of the head, whose result decides nothing.
    to: `
      const { store } = context;
      const first = (await store.load(id))?.game;
      if (!first || first.options.size < 20 || isExpired(first, context.now())) return execute(context, id, commandFor);
      const early = await store.lookUp(first, { about: 'cell', cell: commandFor(first).cell });
      const lookUp = (game, question) => store.lookUp(game, question).then((late) => (late.cell ? late : early));
      return execute({ ...context, store: { ...store, lookUp } }, id, commandFor);`,
    race: 'a move sent early, while the two before it are played (pages)',
  },
  {
    name: "no guard on a counter's move number",
    file: 'lambdas/store/pages.ts',
    from: 'table.put(page, fromAnEarlierMove(move))',
    to: 'table.put(page)',
    race: 'a slow move while two more are played in its row (pages)',
  },
  {
    name: 'a refusal from a remembered head',
    file: LOOP,
    from: "if (outcome?.kind === 'accepted') return outcome;",
    to: 'if (outcome) return outcome;',
    race: 'a refusal that a remembered head would get wrong (one item)',
  },
  {
    name: 'a head remembered before its commit is acknowledged',
    file: STORE,
    from: 'const item = encodeHead(next);',
    to: 'const item = encodeHead(next); remember(next.id, item);',
    race: 'the next move on an instance whose commit failed, and a rival (pages)',
  },
  {
    name: 'no nonce',
    file: 'lambdas/games/secrets.ts',
    from: 'randomBytes(12)',
    to: 'Buffer.alloc(12)',
    race: 'an id that comes back while its old game is remembered (pages)',
  },
  {
    name: 'no ConsistentRead on the head',
    file: TABLE,
    from: 'Key, ConsistentRead: true',
    to: 'Key',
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
    race: 'moves 64 and 65 and a listing',
  },
  {
    name: 'a refusal from a page that is newer than the head',
    file: LOOP,
    from: "if (finding?.about === 'cell') {",
    to: 'if (false) {',
    race: 'a slow move while two more are played in its row (pages)',
  },
];
